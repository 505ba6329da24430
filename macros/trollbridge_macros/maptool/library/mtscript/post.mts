[h: "One message to the bridge, and its reply. Whatever goes wrong on the way comes back as a failure."]
[h: tbCall = macro.args]
[h: tbLink = json.get(tbCall, "link")]
[h: tbMessage = json.set(json.get(tbCall, "message"), "addon", "@EDITION@")]
[h, if(json.get(tbMessage, "type") != "pair"): tbMessage = json.set(tbMessage, "key", json.get(tbLink, "key"))]
[h, if(!json.contains(tbMessage, "save")): tbMessage = json.set(tbMessage, "save", getLibProperty("save", "lib:trollbridge"))]

[h, macro("access@lib:trollbridge"): ""]
[h: return(macro.return == "", json.set("", "type", "failure", "text", macro.return))]

[h: "A player can change what the campaign stores, so the host is fixed and the port is made a number."]
[h: tbPort = json.get(tbLink, "port")]
[h: tbPort = min(max(floor(if(isNumber(tbPort), tbPort, @PORT@)), 1), 65535)]

[h: "On a connection that is kept open, MapTool may send a request twice."]
[h: tbHeaders = json.set("", "Connection", json.append("[]", "close"))]
[h: tbReply = REST.post("http://127.0.0.1:" + tbPort + "/vtt/maptool/@PROTOCOL@", tbMessage, "application/json", tbHeaders, 0)]
[h, if(json.type(tbReply) == "OBJECT"): tbType = json.get(tbReply, "type"); tbType = ""]
[h, if(tbType == "again"), code: {
  [h, macro("post@lib:trollbridge"): tbCall]
  [h: return(0, macro.return)]
}]
[h, if(tbType == "welcome"): tbSave = json.get(tbReply, "save"); tbSave = ""]
[h, if(tbSave != ""): setLibProperty("save", tbSave, "lib:trollbridge")]
[h: return(tbType == "", tbReply)]

[h: tbText = "No bridge answers on port " + tbPort + ". Start it with the command <b>trollbridge</b>, then try again."]
[h: macro.return = json.set("", "type", "failure", "fault", "silent", "text", tbText)]
