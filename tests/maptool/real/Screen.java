import com.google.gson.*;
import java.awt.*;
import java.awt.event.MouseEvent;
import java.io.*;
import java.util.*;
import java.util.List;
import javax.imageio.ImageIO;
import javax.swing.*;
import net.rptools.maptool.client.*;
import net.rptools.maptool.client.ui.macrobuttons.buttons.MacroButton;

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

  static Object press(String label) throws Exception {
    MacroButton button = Driver.onScreen(() ->
        within(MapTool.getFrame().getCampaignPanel(), MacroButton.class).stream()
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

  static Object screenshot(File file) throws Exception {
    var robot = new Robot();
    robot.delay(700);
    return ImageIO.write(robot.createScreenCapture(MapTool.getFrame().getBounds()), "png", file);
  }
}
