[h: "Shows one line of our own HTML on this client alone."]
[h: broadcast("<b>Trollbridge:</b> " + macro.args, "self")]
