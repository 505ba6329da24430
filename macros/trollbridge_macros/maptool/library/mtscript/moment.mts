[h: "Where this map's tracker stands. A click that is to end the turn carries this, and ends it only if it still stands there."]
[h: macro.return = "turn of " + getInitiativeToken() + " in round " + json.get(getInitiativeList(), "round")]
