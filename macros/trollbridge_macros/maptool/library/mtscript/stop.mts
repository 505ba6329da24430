[h: "Shows a line, and ends every macro that led here."]
[h, macro("tell@lib:trollbridge"): macro.args]
[h: abort(0)]
