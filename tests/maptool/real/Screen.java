import com.google.gson.*;
import java.awt.*;
import java.awt.event.MouseEvent;
import java.io.*;
import java.util.*;
import java.util.List;
import javax.imageio.ImageIO;
import javax.swing.*;
import net.rptools.maptool.client.*;
import net.rptools.maptool.client.events.TokenHoverEnter;
import net.rptools.maptool.client.ui.htmlframe.HTMLDialog;
import net.rptools.maptool.client.ui.macrobuttons.buttons.MacroButton;
import net.rptools.maptool.events.MapToolEventBus;
import net.rptools.maptool.model.GUID;

/** Buttons, dialogs and the picture of the window. */
class Screen {
  static <T> List<T> within(Component root, Class<T> kind) {
    var found = new ArrayList<T>();
    if (kind.isInstance(root)) found.add(kind.cast(root));
    if (root instanceof Container parent) {
      for (Component child : parent.getComponents()) found.addAll(within(child, kind));
    }
    return found;
  }

  /** The buttons of the Campaign panel, of the GM's if this is a GM, and of the selected tokens. */
  static List<MacroButton> buttons() {
    var frame = MapTool.getFrame();
    frame.getSelectionPanel().reset();
    var found = within(frame.getCampaignPanel(), MacroButton.class);
    if (MapTool.getPlayer().isGM()) found.addAll(within(frame.getGmPanel(), MacroButton.class));
    found.addAll(within(frame.getSelectionPanel(), MacroButton.class));
    return found;
  }

  static Object press(String label) throws Exception {
    MacroButton button = Driver.onScreen(() ->
        buttons().stream()
            .filter(each -> each.getProperties().getLabel().equals(label))
            .findFirst()
            .orElseThrow(() -> new NoSuchElementException("no button " + label)));
    var release = new MouseEvent(button, MouseEvent.MOUSE_RELEASED, 0, 0, 1, 1, 1, false, MouseEvent.BUTTON1);
    return Driver.later(() -> button.mouseReleased(release));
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

  /** The HTML in one of the frames that macros open. */
  static String frame(String name) {
    var frame = MapTool.getFrame().getDockingManager().getFrame(name);
    return frame == null ? "" : within(frame, JEditorPane.class).get(0).getText();
  }

  static Object hover(GUID id) {
    var event = new TokenHoverEnter(Maps.zone().getToken(id), Maps.zone(), false, false);
    return Driver.later(() -> new MapToolEventBus().getMainEventBus().post(event));
  }

  /** Types into the box of an HTML dialog, and presses its OK. */
  static Object paste(String text) throws Exception {
    for (Window window : Window.getWindows()) {
      if (!(window instanceof HTMLDialog && window.isShowing())) continue;
      var page = within(window, JEditorPane.class).get(0);
      within(page, JTextArea.class).get(0).setText(text);
      return Driver.later(within(page, JButton.class).stream().filter(each -> "OK".equals(each.getText())).findFirst().orElseThrow()::doClick);
    }
    throw new NoSuchElementException("no box to paste into");
  }

  static Object screenshot(File file) throws Exception {
    var robot = new Robot();
    robot.delay(700);
    return ImageIO.write(robot.createScreenCapture(MapTool.getFrame().getBounds()), "png", file);
  }
}
