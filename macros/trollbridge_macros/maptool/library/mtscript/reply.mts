[h: "Sends a line of HTML back to whoever made the click in a parcel."]
[h: tbUser = json.get(json.get(macro.args, "click"), "user")]
[h: broadcast("<b>Trollbridge:</b> " + json.get(macro.args, "text"), json.append("[]", substring(tbUser, 2)), "json")]
