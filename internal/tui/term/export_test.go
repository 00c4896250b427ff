package term

// DrawTooSmall is for the tests outside the package.
var DrawTooSmall = drawTooSmall
