[h: "An id that nothing else has. It starts with a letter, or MTScript would take it for a number."]
[h: macro.return = "m" + roll(1, 1000000000) + "-" + roll(1, 1000000000) + "-" + roll(1, 1000000000)]
