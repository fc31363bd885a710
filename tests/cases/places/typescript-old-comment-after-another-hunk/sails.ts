const TITLE = "Kites";

// sails
const SAIL_AREA = 2;
const SAIL_CLOTH = "nylon";

// wind speeds
const CALM_KNOTS = 3;
const STORM_KNOTS = 40;

// line
const LINE_METRES = 25;
