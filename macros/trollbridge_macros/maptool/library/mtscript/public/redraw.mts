[h: "Something has changed. Redraws the panel, if it is open on this client."]
[h: return(isFrameVisible("Trollbridge"), "")]
[h: return(!json.isEmpty(getLibProperty("menu", "lib:trollbridge")), "")]
[h, macro("panel@lib:trollbridge"): macro.args]
