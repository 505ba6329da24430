import com.google.gson.*;
import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import net.rptools.maptool.client.*;
import net.rptools.maptool.model.*;
import net.rptools.maptool.model.gamedata.DataStoreManager;
import net.rptools.maptool.model.library.LibraryManager;
import net.rptools.maptool.model.library.addon.AddOnLibraryImporter;
import net.rptools.maptool.model.player.*;
import net.rptools.maptool.server.*;
import net.rptools.maptool.util.PersistenceUtil;

/** Starting, saving, hosting and joining campaigns. */
class Campaigns {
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

  static Object save(File file) throws Exception {
    PersistenceUtil.saveCampaign(MapTool.getCampaign(), file);
    return null;
  }

  static Object load(File file) throws Exception {
    Driver.onScreen(() -> alone(CampaignFactory.createBasicCampaign()));
    var saved = PersistenceUtil.loadCampaign(file);
    return Driver.onScreen(() -> {
      MapTool.serverCommand().setCampaign(saved.campaign);
      MapTool.setCampaign(saved.campaign, saved.currentZoneId);
      return null;
    });
  }

  static Object importAddOn(File file) throws Exception {
    var library = new AddOnLibraryImporter().importFromFile(file);
    String namespace = library.getNamespace().get();
    var libraries = new LibraryManager();
    if (libraries.addOnLibraryExists(namespace)) libraries.deregisterAddOnLibrary(namespace);
    libraries.reregisterAddOnLibrary(library);
    return namespace;
  }

  static Object importProperties(File file) throws Exception {
    var properties = PersistenceUtil.loadCampaignProperties(file);
    return Driver.onScreen(() -> { MapTool.getCampaign().replaceCampaignProperties(properties); return null; });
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
    return Driver.onScreen(() -> {
      Campaign campaign = MapTool.getCampaign();
      leave();
      MapTool.startServer(name, config(name, port), false, policy, campaign, players, player);
      return null;
    });
  }

  static Object join(String name, Player.Role role, int port) throws Exception {
    Driver.onScreen(() -> { leave(); MapTool.setCampaign(new Campaign(), null); return null; });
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
}
