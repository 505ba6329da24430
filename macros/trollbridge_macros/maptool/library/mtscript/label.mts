[h: "A name that is safe in a dialog. Bars and double hashes would split the dialog, and the leading space keeps it text."]
[h: macro.return = replace(replace(decode("%C2%A0") + getName(macro.args), "[|]", "/"), "#+", "#")]
