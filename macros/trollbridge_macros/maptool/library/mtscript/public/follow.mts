[h: "A link on a card was clicked. It holds a ready-made click, which may yet need an actor."]
[h: tbClick = macro.args]
[h, macro("mine@lib:trollbridge"): ""]
[h: tbForm = json.get(json.get(macro.return, "forms"), json.get(tbClick, "action"))]
[h, if(json.isEmpty(tbForm)): tbNeedsActor = 0; tbNeedsActor = json.get(tbForm, "actor")]
[h, if(tbNeedsActor && json.get(tbClick, "actor") == ""), code: {
  [h: tbAlone = json.set(tbForm, "mob", 0)]
  [h, macro("sides@lib:trollbridge"): json.set("", "form", tbAlone, "actors", "[]", "targets", json.get(tbClick, "targets"))]
  [h, if(json.length(macro.return) > 1), code: {
    [h, macro("stop@lib:trollbridge"): "Select the one token that acts, then click the link again."]
  }]
  [h: tbClick = json.set(tbClick, "actor", json.get(json.get(json.get(macro.return, 0), "actors"), 0))]
}]
[h, macro("send@lib:trollbridge"): tbClick]
