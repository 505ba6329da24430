import com.google.common.eventbus.Subscribe;
import com.google.gson.*;
import java.awt.*;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.List;
import java.util.concurrent.*;
import javax.imageio.ImageIO;
import javax.swing.*;
import net.rptools.maptool.client.*;
import net.rptools.maptool.client.events.ChatMessageAdded;
import net.rptools.maptool.client.functions.MacroLinkFunction;
import net.rptools.maptool.client.ui.macrobuttons.buttons.MacroButton;
import net.rptools.maptool.client.ui.token.XTokenOverlay;
import net.rptools.maptool.events.MapToolEventBus;
import net.rptools.maptool.model.*;
import net.rptools.maptool.model.gamedata.DataStoreManager;
import net.rptools.maptool.model.library.LibraryManager;
import net.rptools.maptool.model.library.addon.AddOnLibraryImporter;
import net.rptools.maptool.model.player.*;
import net.rptools.maptool.server.*;
import net.rptools.maptool.util.PersistenceUtil;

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
      case "new-campaign" -> onScreen(() -> alone(CampaignFactory.createBasicCampaign()));
      case "save-and-load" -> saveAndLoad(new File(what));
      case "import" -> importAddOn(new File(what));
      case "add-on-ready" -> new LibraryManager().addOnLibraryExists("trollbridge");
      case "allow" -> onScreen(() -> allow(order.get("what").getAsBoolean()));
      case "host" -> host(what, role(order), order.get("port").getAsInt());
      case "join" -> join(what, role(order), order.get("port").getAsInt());
      case "token" -> onScreen(() -> addToken(what, order));
      case "look" -> onScreen(() -> describeToken(GUID.valueOf(what)));
      case "map" -> onScreen(() -> addMap(what));
      case "state" -> onScreen(() -> addState(what));
      case "select" -> onScreen(() -> select(order.getAsJsonArray("tokens")));
      case "run" -> onScreen(() -> MapTool.getParser().parseLine(what));
      case "type" -> later(() -> MapTool.getFrame().getCommandPanel().commitCommand(what));
      case "press" -> press(what);
      case "link" -> later(() -> MacroLinkFunction.runMacroLink(what));
      case "next" -> later(() -> zone().getInitiativeList().nextInitiative());
      case "back" -> later(() -> zone().getInitiativeList().prevInitiative());
      case "dialog" -> onScreen(Driver::describeDialog);
      case "fill" -> onScreen(() -> fillDialog(order.getAsJsonObject("values")));
      case "close" -> later(() -> dialog().setValue(order.get("what").getAsInt()));
      case "chat" -> drainChat();
      case "screenshot" -> screenshot(new File(what));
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

  static Zone zone() {
    return MapTool.getFrame().getCurrentZoneRenderer().getZone();
  }

  static Player.Role role(JsonObject order) {
    return Player.Role.valueOf(order.get("role").getAsString());
  }

  static Object allow(boolean allowed) {
    AppPreferences.allowExternalMacroAccess.set(allowed);
    return null;
  }

  static void leave() {
    MapTool.disconnect();
    MapTool.stopServer();
  }

  static Object alone(Campaign campaign) throws Exception {
    leave();
    new LibraryManager().removeAddOnLibraries();
    new DataStoreManager().getDefaultDataStore().clear();
    MapTool.startPersonalServer(campaign);
    MapTool.getFrame().getCommandPanel().clearMessagePanel();
    return null;
  }

  static Object saveAndLoad(File file) throws Exception {
    PersistenceUtil.saveCampaign(MapTool.getCampaign(), file);
    onScreen(() -> alone(CampaignFactory.createBasicCampaign()));
    var saved = PersistenceUtil.loadCampaign(file);
    return onScreen(() -> { MapTool.setCampaign(saved.campaign, saved.currentZoneId); return null; });
  }

  static Object importAddOn(File file) throws Exception {
    var library = new AddOnLibraryImporter().importFromFile(file);
    String namespace = library.getNamespace().get();
    var libraries = new LibraryManager();
    if (libraries.addOnLibraryExists(namespace)) libraries.deregisterAddOnLibrary(namespace);
    libraries.reregisterAddOnLibrary(library);
    return namespace;
  }

  static String password(Player.Role role) {
    return role == Player.Role.GM ? "gm-password" : "player-password";
  }

  static ServerConfig config(String name, int port) {
    return new ServerConfig(
        name, password(Player.Role.GM), password(Player.Role.PLAYER), port, "", "127.0.0.1", false, false);
  }

  static Object host(String name, Player.Role role, int port) throws Exception {
    var policy = new ServerPolicy();
    policy.setPlayersReceiveCampaignMacros(true);
    var players =
        PlayerDatabaseFactory.getDefaultPlayerDatabase(password(Player.Role.PLAYER), password(Player.Role.GM));
    var player = new LocalPlayer(name, role, password(role));
    return onScreen(() -> {
      Campaign campaign = MapTool.getCampaign();
      leave();
      MapTool.startServer(name, config(name, port), false, policy, campaign, players, player);
      return null;
    });
  }

  static Object join(String name, Player.Role role, int port) throws Exception {
    onScreen(() -> { leave(); MapTool.setCampaign(new Campaign(), null); return null; });
    var joined = new CompletableFuture<Boolean>();
    MapToolConnection.HandshakeCompletionObserver observer = joined::complete;
    // The type of the address differs between MapTool's versions.
    var connect = Arrays.stream(MapTool.class.getMethods())
        .filter(method -> method.getName().equals("connectToRemoteServer"))
        .findFirst()
        .orElseThrow();
    Class<?> kind = connect.getParameterTypes()[0];
    Object address = kind == ServerConfig.class
        ? config(name, port)
        : Class.forName(kind.getName() + "$Socket").getConstructors()[0].newInstance("127.0.0.1", port);
    connect.invoke(null, address, new LocalPlayer(name, role, password(role)), observer);
    return joined.get(15, TimeUnit.SECONDS);
  }

  static Object addToken(String name, JsonObject order) throws Exception {
    var picture = new BufferedImage(100, 100, BufferedImage.TYPE_INT_ARGB);
    Graphics2D pen = picture.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setColor(Color.decode(order.get("colour").getAsString()));
    pen.fillOval(4, 4, 92, 92);
    Asset asset = Asset.createImageAsset("disc", picture);
    AssetManager.putAsset(asset);
    MapTool.serverCommand().putAsset(asset);

    var token = new Token(name, asset.getMD5Key());
    int place = zone().getTokenCount();
    int cell = zone().getGrid().getSize();
    token.setX(cell * (1 + place % 4));
    token.setY(cell * (1 + place / 4));
    token.setShape(Token.TokenShape.CIRCLE);
    token.setLayer(Zone.Layer.TOKEN);
    token.setPropertyType(MapTool.getCampaign().getCampaignProperties().getDefaultTokenPropertyType());
    token.setType(order.getAsJsonArray("owners").isEmpty() ? Token.Type.NPC : Token.Type.PC);
    order.getAsJsonArray("owners").forEach(owner -> token.addOwner(owner.getAsString()));
    order.getAsJsonObject("properties").asMap().forEach((key, value) -> token.setProperty(key, value.getAsString()));
    MapTool.serverCommand().putToken(zone().getId(), token);
    zone().putToken(token);
    return token.getId().toString();
  }

  static Object describeToken(GUID id) {
    Campaign campaign = MapTool.getCampaign();
    Zone zone = campaign.getZones().stream().filter(each -> each.getToken(id) != null).findFirst().orElseThrow();
    Token token = zone.getToken(id);
    var properties = new TreeMap<String, String>();
    token.getPropertyNamesRaw().forEach(name -> properties.put(name, token.getProperty(name).toString()));
    var bars = new TreeMap<String, Object>();
    campaign.getTokenBarsMap().keySet().forEach(bar -> bars.put(bar, token.getState(bar)));
    var states = campaign.getTokenStatesMap().keySet().stream().filter(state -> Boolean.TRUE.equals(token.getState(state)));
    var places = token.getInitiatives().stream().map(place -> Objects.toString(place.getState(), ""));
    return Map.of(
        "name", token.getName(),
        "pc", token.getType() == Token.Type.PC,
        "owners", token.getOwners(),
        "properties", properties,
        "states", states.toList(),
        "bars", bars,
        "initiative", places.findFirst().orElse(""));
  }

  static Object select(JsonArray tokens) {
    var ids = tokens.asList().stream().map(id -> GUID.valueOf(id.getAsString())).toList();
    MapTool.getFrame().getCurrentZoneRenderer().getSelectionModel().replaceSelection(ids);
    return null;
  }

  static Object addMap(String name) {
    Zone zone = ZoneFactory.createZone();
    zone.setName(name);
    MapTool.addZone(zone);
    return zone.getId().toString();
  }

  static Object addState(String name) {
    return MapTool.getCampaign().getTokenStatesMap().put(name, new XTokenOverlay(name, Color.BLUE, 5));
  }

  static <T> List<T> within(Component root, Class<T> kind) {
    var found = new ArrayList<T>();
    if (kind.isInstance(root)) found.add(kind.cast(root));
    if (root instanceof Container parent) {
      for (Component child : parent.getComponents()) found.addAll(within(child, kind));
    }
    return found;
  }

  static Object press(String label) throws Exception {
    MacroButton button = onScreen(() ->
        within(MapTool.getFrame().getCampaignPanel(), MacroButton.class).stream()
            .filter(each -> each.getProperties().getLabel().equals(label))
            .findFirst()
            .orElseThrow(() -> new NoSuchElementException("no button " + label)));
    var release = new MouseEvent(button, MouseEvent.MOUSE_RELEASED, 0, 0, 1, 1, 1, false, MouseEvent.BUTTON1);
    return later(() -> button.mouseReleased(release));
  }

  static JOptionPane dialog() {
    for (Window window : Window.getWindows()) {
      var panes = within(window, JOptionPane.class);
      if (window.isShowing() && !panes.isEmpty()) return panes.get(0);
    }
    return null;
  }

  /** The open dialog's controls by label. input() lays each one out just after its label. */
  static Map<String, Component> controls() {
    var controls = new LinkedHashMap<String, Component>();
    for (JLabel label : within(dialog(), JLabel.class)) {
      String text = Objects.toString(label.getText(), "");
      List<Component> row = List.of(label.getParent().getComponents());
      int next = row.indexOf(label) + 1;
      if (text.endsWith(":") && next < row.size()) controls.put(text.substring(0, text.length() - 1), row.get(next));
    }
    return controls;
  }

  static List<String> items(JComboBox<?> list) {
    var items = new ArrayList<String>();
    for (int i = 0; i < list.getItemCount(); i++) items.add(list.getItemAt(i).toString());
    return items;
  }

  static Object describeDialog() {
    if (dialog() == null) return null;
    var fields = new LinkedHashMap<String, Object>();
    controls().forEach((label, control) -> fields.put(label, switch (control) {
      case JComboBox<?> list -> Map.of("chosen", list.getSelectedItem().toString(), "items", items(list));
      case JCheckBox box -> box.isSelected();
      case JTextField field -> field.getText();
      case JLabel text -> text.getText();
      default -> control.getClass().getName();
    }));
    return fields.isEmpty() ? Map.of("message", dialog().getMessage().toString()) : fields;
  }

  static Object fillDialog(JsonObject values) {
    values.asMap().forEach((label, value) -> {
      switch (Objects.requireNonNull(controls().get(label), "no field " + label)) {
        case JComboBox<?> list -> {
          int index = items(list).indexOf(value.getAsString());
          if (index < 0) throw new NoSuchElementException(value + " is not among " + items(list));
          list.setSelectedIndex(index);
        }
        case JCheckBox box -> box.setSelected(value.getAsBoolean());
        case JTextField field -> field.setText(value.getAsString());
        default -> throw new IllegalArgumentException(label + " cannot be filled in");
      }
    });
    return null;
  }

  static List<String> drainChat() {
    var lines = new ArrayList<String>();
    while (!CHAT.isEmpty()) lines.add(CHAT.remove());
    return lines;
  }

  static Object screenshot(File file) throws Exception {
    var robot = new Robot();
    robot.delay(700);
    return ImageIO.write(robot.createScreenCapture(MapTool.getFrame().getBounds()), "png", file);
  }
}
