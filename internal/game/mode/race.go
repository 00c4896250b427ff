package mode

// Race is Sprint for the seats of a room. They send no garbage, and the first to finish wins.
var Race = &Mode{
	Name: "race", Version: 1, Wins: 1, Layout: VersusLayout, Countdown: true, Unlisted: true,
	About:  "Be the first to clear 40 lines",
	Config: Sprint.Config,
}
