// Package wintest runs programs on Windows consoles that belong to one test.
//
// A Console takes input records, as from the older console window. A Terminal is
// a pseudoconsole, which takes and gives escape sequences.
//
// Both work under Wine, but its console does not interpret the escape sequences
// that a program writes, so only plain text can be read from the screen there.
package wintest
