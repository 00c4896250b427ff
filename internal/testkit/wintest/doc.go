// Package wintest gives a test a Windows console of its own, to type into and
// to start programs on. It works under Wine too, whose console does not
// interpret escape sequences, so only plain text can be read from its screen.
package wintest
