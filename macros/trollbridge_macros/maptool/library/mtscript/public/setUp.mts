[h: "Pairs with the bridge if need be, asks for the rule set, and makes the buttons. Running it again is harmless."]
[h, if(!isGM()), code: {
  [h, macro("stop@lib:trollbridge"): "Only the GM can run Set up."]
}]
[h, macro("access@lib:trollbridge"): ""]
[h, if(macro.return != ""), code: {
  [h, macro("stop@lib:trollbridge"): macro.return]
}]

[h: tbLink = getLibProperty("link", "lib:trollbridge")]
[h, if(json.isEmpty(tbLink)), code: {
  [h, macro("unique@lib:trollbridge"): ""]
  [h: tbLink = json.set("", "world", macro.return, "port", @PORT@, "key", "t:")]
}]
[h: tbHello = json.set("", "type", "hello", "world", json.get(tbLink, "world"), "maps", "t:" + getAllMapNames(", "))]
[h, macro("post@lib:trollbridge"): json.set("", "link", tbLink, "message", tbHello)]
[h: tbReply = macro.return]

[h, if(json.get(tbReply, "fault") == "unpaired" || json.get(tbReply, "fault") == "silent"), code: {
  [h: abort(input(
    "tbTab1|Pair with the bridge||TAB",
    "tbHint|Start the bridge with the command trollbridge, and type the code that it shows.|Pairing|LABEL|SPAN=TRUE",
    "tbCode|" + decode("%C2%A0") + "|Code",
    "tbPort|" + json.get(tbLink, "port") + "|Port"
  ))]
  [h: tbLink = json.set(tbLink, "port", tbPort)]
  [h, macro("post@lib:trollbridge"): json.set("", "link", tbLink, "message", json.set(tbHello, "type", "pair", "filled", tbTab1))]
  [h: tbReply = macro.return]
  [h: tbLink = json.set(tbLink, "key", json.get(tbReply, "key"))]
}]
[h, macro("succeeded@lib:trollbridge"): tbReply]
[h, macro("computer@lib:trollbridge"): ""]
[h: tbLink = json.set(tbLink, "computer", macro.return)]
[h: setLibProperty("link", tbLink, "lib:trollbridge")]

[h: tbChoice = json.get(tbReply, "choice")]
[h: abort(input(json.get(tbChoice, "spec")))]
[h: tbDescribe = json.set("", "type", "describe", "filled", tbTab1, "legend", json.get(tbChoice, "legend"))]
[h, macro("post@lib:trollbridge"): json.set("", "link", tbLink, "message", tbDescribe)]
[h: tbReply = macro.return]
[h, macro("succeeded@lib:trollbridge"): tbReply]
[h: tbTicks = json.get(tbReply, "ticks")]
[h: abort(input(json.get(tbTicks, "spec")))]
[h: tbChoose = json.set(json.get(tbTicks, "choose"), "filled", tbTab1, "legend", json.get(tbTicks, "legend"))]
[h, macro("post@lib:trollbridge"): json.set("", "link", tbLink, "message", tbChoose)]
[h: tbReply = macro.return]
[h, macro("succeeded@lib:trollbridge"): tbReply]
[h, macro("furnish@lib:trollbridge"): tbReply]

[h: "The new rules may raise a question. They hold even if it is cancelled."]
[h: tbQuestion = json.get(tbReply, "asks")]
[h, if(!json.isEmpty(tbQuestion)), code: {
  [h: abort(input(json.get(tbQuestion, "spec")))]
  [h: tbChoose = json.set(json.get(tbQuestion, "choose"), "filled", tbTab1, "legend", json.get(tbQuestion, "legend"))]
  [h, macro("post@lib:trollbridge"): json.set("", "link", tbLink, "message", tbChoose)]
  [h, macro("succeeded@lib:trollbridge"): macro.return]
}]

[h, macro("names@lib:trollbridge"): tbLink]

[h: tbText = json.get(tbReply, "text")]
[h, if(!server.isPersonal()): tbText = tbText + " Players get new buttons when you next start the server; until then they can type /trollbridge."]
[h, macro("tell@lib:trollbridge"): tbText]
