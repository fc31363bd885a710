const TITLE = "Kites";

// wind
const CALM_KNOTS = 3;
const STORM_KNOTS = 40;

// line
const LINE_METRES = 25;
