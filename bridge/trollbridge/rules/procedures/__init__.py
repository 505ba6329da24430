"""One module for each procedure. They call one another, as a blow leads to a table and a table to a blow."""
