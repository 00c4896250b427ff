package cli

import "runtime/debug"

// The Makefile sets these through the linker.
var (
	version = "0.1.0"
	commit  = ""
)

// Version names the release and the commit that the program was built from.
func Version() string {
	return version + " (commit " + revision() + ")"
}

func revision() string {
	if commit != "" {
		return commit
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value[:min(12, len(setting.Value))]
			}
		}
	}
	return "unknown"
}
