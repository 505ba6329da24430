[h: "Stores the dialogs of a welcome, and brings the Campaign and GM panels into line with its buttons."]
[h: tbWelcome = macro.args]
[h: setLibProperty("menu", json.get(tbWelcome, "menu"), "lib:trollbridge")]
[h: setLibProperty("edition", json.get(tbWelcome, "edition"), "lib:trollbridge")]
[h: tbButtons = json.get(tbWelcome, "buttons")]
[h, foreach(tbPanel, tbButtons), code: {
  [h, macro("fit@lib:trollbridge"): json.set("", "wanted", json.get(tbButtons, tbPanel), "where", tbPanel, "map", "")]
}]
