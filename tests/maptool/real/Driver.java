import com.google.common.eventbus.Subscribe;
import com.google.gson.*;
import java.awt.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.List;
import java.util.concurrent.*;
import net.rptools.maptool.client.*;
import net.rptools.maptool.client.events.ChatMessageAdded;
import net.rptools.maptool.client.functions.MacroLinkFunction;
import net.rptools.maptool.events.MapToolEventBus;
import net.rptools.maptool.model.*;
import net.rptools.maptool.model.library.LibraryManager;

/**
 * Starts MapTool and works it as a person would. Each line of standard input is one JSON order, and
 * each gets one line of JSON in reply. program.py is the other end.
 */
public class Driver {
  static final Gson GSON = new Gson();
  static final Queue<String> CHAT = new ConcurrentLinkedQueue<>();

  public static void main(String[] args) throws Exception {
    var replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    MapTool.main(new String[0]);
    while (MapTool.getFrame() == null || !MapTool.getFrame().isShowing()) Thread.sleep(100);
    new MapToolEventBus().getMainEventBus().register(new Driver());
    onScreen(() -> { MapTool.getFrame().setBounds(0, 0, 1400, 860); return null; });

    var orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = orders.readLine()) != null; ) {
      try {
        Object value = obey(JsonParser.parseString(line).getAsJsonObject());
        settle();
        replies.println(GSON.toJson(Collections.singletonMap("value", value)));
      } catch (Exception error) {
        error.printStackTrace();
        replies.println(GSON.toJson(Map.of("error", error.toString())));
      }
    }
    Runtime.getRuntime().halt(0);
  }

  @Subscribe
  void heard(ChatMessageAdded event) {
    CHAT.add(event.message().getMessage());
  }

  static Object obey(JsonObject order) throws Exception {
    String what = order.has("what") ? order.get("what").getAsString() : "";
    return switch (order.get("do").getAsString()) {
      case "new-campaign" -> onScreen(() -> Campaigns.alone(CampaignFactory.createBasicCampaign()));
      case "save" -> Campaigns.save(new File(what));
      case "load" -> Campaigns.load(new File(what));
      case "import" -> Campaigns.importAddOn(new File(what));
      case "remove-add-on" -> later(() -> new LibraryManager().deregisterAddOnLibrary("trollbridge"));
      case "add-on-ready" -> new LibraryManager().addOnLibraryExists("trollbridge");
      case "allow" -> onScreen(() -> Campaigns.allow(order.get("what").getAsBoolean()));
      case "host" -> Campaigns.host(what, Campaigns.role(order), order.get("port").getAsInt());
      case "join" -> Campaigns.join(what, Campaigns.role(order), order.get("port").getAsInt());
      case "token" -> onScreen(() -> Maps.addToken(what, order));
      case "look" -> onScreen(() -> Maps.describeToken(GUID.valueOf(what)));
      case "map" -> onScreen(() -> Maps.addMap(what));
      case "scale" -> onScreen(() -> Maps.setScale(Double.parseDouble(what)));
      case "properties" -> Campaigns.importProperties(new File(what));
      case "declare" -> onScreen(() -> Maps.declare(order.getAsJsonObject("defaults")));
      case "state" -> onScreen(() -> Maps.addState(what));
      case "select" -> onScreen(() -> Maps.select(order.getAsJsonArray("tokens")));
      case "run" -> onScreen(() -> MapTool.getParser().parseLine(what));
      case "type" -> later(() -> MapTool.getFrame().getCommandPanel().commitCommand(what));
      case "press" -> Screen.press(what);
      case "link" -> later(() -> MacroLinkFunction.runMacroLink(what));
      case "next" -> later(() -> Maps.zone().getInitiativeList().nextInitiative());
      case "back" -> later(() -> Maps.zone().getInitiativeList().prevInitiative());
      case "dialog" -> onScreen(Screen::describeDialog);
      case "fill" -> onScreen(() -> Screen.fillDialog(order.getAsJsonObject("values")));
      case "close" -> later(() -> Screen.dialog().setValue(order.get("what").getAsInt()));
      case "panel" -> onScreen(() -> Screen.frame("Trollbridge"));
      case "hover" -> onScreen(() -> Screen.hover(GUID.valueOf(what)));
      case "paste" -> onScreen(() -> Screen.paste(what));
      case "chat" -> drainChat();
      case "screenshot" -> Screen.screenshot(new File(what));
      default -> throw new IllegalArgumentException(order.toString());
    };
  }

  static <T> T onScreen(Callable<T> work) throws Exception {
    var task = new FutureTask<>(work);
    EventQueue.invokeLater(task);
    return task.get();
  }

  /** For work that may open a dialog, and so must not be waited for. */
  static Object later(Runnable work) {
    EventQueue.invokeLater(work);
    return null;
  }

  /** A macro holds the event thread until it ends or opens a dialog, and may queue more work. */
  static void settle() throws Exception {
    for (int turn = 0; turn < 5; turn++) onScreen(() -> null);
  }

  static List<String> drainChat() {
    var lines = new ArrayList<String>();
    while (!CHAT.isEmpty()) lines.add(CHAT.remove());
    return lines;
  }
}
