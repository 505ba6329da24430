[h: "Sends a message, and obeys each read and apply until the bridge asks for no more. Gives the last reply."]
[h: tbCall = macro.args]
[h, macro("post@lib:trollbridge"): tbCall]
[h: tbReply = macro.return]
[h, while(json.get(tbReply, "type") == "read" || json.get(tbReply, "type") == "apply"), code: {
  [h, macro(json.get(tbReply, "type") + "@lib:trollbridge"): json.set(tbReply, "shown", json.get(tbCall, "shown"))]
  [h: tbMessage = macro.return]
  [h, if(json.get(tbMessage, "type") == "done"), code: {
    [h: "MapTool stores it a moment later, so it is not read back."]
    [h: setLibProperty("save", json.get(tbReply, "save"), "lib:trollbridge")]
    [h: tbMessage = json.set(tbMessage, "save", json.get(tbReply, "save"))]
  }]
  [h, macro("post@lib:trollbridge"): json.set(tbCall, "message", tbMessage)]
  [h: tbReply = macro.return]

  [h, if(json.get(tbReply, "fault") == "silent"), code: {
    [h: "The bridge will send this apply again, and its cards are already in chat."]
    [h, if(json.get(tbMessage, "type") == "done"): setLibProperty("posted", json.get(tbMessage, "id"), "lib:trollbridge")]
    [h: tbReply = json.set(tbReply, "text", "The bridge stopped in the middle of that click. Start it, then press Status: if the dice were rolled, that finishes the click.")]
  }]
}]
[h: macro.return = tbReply]
