import com.google.gson.*;
import java.awt.*;
import java.awt.image.BufferedImage;
import java.util.*;
import net.rptools.maptool.client.*;
import net.rptools.maptool.client.ui.token.XTokenOverlay;
import net.rptools.maptool.model.*;

/** Putting things on the map, and looking at them. */
class Maps {
  static Zone zone() {
    return MapTool.getFrame().getCurrentZoneRenderer().getZone();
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

  static Object setScale(double unitsPerCell) {
    zone().setUnitsPerCell(unitsPerCell);
    return null;
  }

  /** Gives properties of the campaign their defaults, and adds any that it lacks. */
  static Object declare(JsonObject defaults) {
    var campaign = MapTool.getCampaign().getCampaignProperties();
    var properties = campaign.getTokenPropertyList(campaign.getDefaultTokenPropertyType());
    defaults.asMap().forEach((name, value) -> {
      var property = new TokenProperty(name);
      property.setDefaultValue(value.getAsString());
      properties.removeIf(each -> each.getName().equals(name));
      properties.add(property);
    });
    MapTool.getCampaign().replaceCampaignProperties(campaign);
    return null;
  }

  static Object addState(String name) {
    return MapTool.getCampaign().getTokenStatesMap().put(name, new XTokenOverlay(name, Color.BLUE, 5));
  }
}
