[h: "Marked text as HTML that shows it as it is. The leading space keeps it text."]
[h: tbText = replace(replace(macro.args, "&", "&amp;"), "<", "&lt;")]
[h: macro.return = "&#32;" + substring(tbText, 2)]
