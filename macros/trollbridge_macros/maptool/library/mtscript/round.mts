[h: "The mark of one round of the fight on this map, or nothing if the tracker has not started."]
[h: return(macro.args > 0, "")]
[h: macro.return = "round " + macro.args + " of " + getLibProperty("fight " + getCurrentMapID(), "lib:trollbridge")]
