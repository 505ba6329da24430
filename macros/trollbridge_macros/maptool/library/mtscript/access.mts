[h: "What the GM must do before a macro may call the bridge, or nothing."]
[h: return(!isExternalMacroAccessAllowed(), "")]
[h: macro.return = "Macros may not call the bridge yet. In Edit &gt; Preferences &gt; Application, tick Enable External Macro Access, then try again."]
