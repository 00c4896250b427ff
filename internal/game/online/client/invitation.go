package client

import (
	"net"
	"net/netip"
	"regexp"
	"slices"
)

// Reachable returns the HOST:PORT at which others are likeliest to reach a listener, and this machine's
// other addresses.
func Reachable(listening net.Addr) (address string, others []string) {
	at := listening.(*net.TCPAddr).AddrPort()
	ips := []netip.Addr{at.Addr().Unmap()}
	if at.Addr().IsUnspecified() {
		ips = reachable(localAddresses())
	}
	for _, ip := range ips[1:] {
		others = append(others, ip.String())
	}
	return netip.AddrPortFrom(ips[0], at.Port()).String(), others
}

// localAddress is one of this machine's addresses, with the name of its network interface.
type localAddress struct {
	ip            netip.Addr
	interfaceName string
}

func localAddresses() (all []localAddress) {
	interfaces, _ := net.Interfaces() // without them, loopback is all that is known
	for _, each := range interfaces {
		addresses, _ := each.Addrs() // an interface that has just gone has none
		for _, a := range addresses {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil && each.Flags&net.FlagUp != 0 {
				all = append(all, localAddress{prefix.Addr(), each.Name})
			}
		}
	}
	return all
}

// virtualInterface matches the names that hypervisors and container engines give to the networks
// inside a machine, on Windows, Linux and macOS.
var virtualInterface = regexp.MustCompile(`(?i)vmware|vmnet|virtualbox|vbox|vethernet|wsl|docker|podman|^(br-|bridge1|virbr|veth|lx[cd]br|cni|vnic)`)

// remoteness orders addresses by how unlikely a friend is to reach them.
func (a localAddress) remoteness() (rank int) {
	if virtualInterface.MatchString(a.interfaceName) {
		rank += 4
	}
	switch {
	case a.ip.Is6():
		rank += 3
	// A host is the first address of the network that it makes for its guests. That catches an
	// adapter with a plain name, such as VirtualBox's "Ethernet 2".
	case a.ip.As4()[3] == 1:
		rank += 2
	case netip.MustParsePrefix("172.16.0.0/12").Contains(a.ip): // where containers usually are
		rank++
	}
	return rank
}

// reachable picks the addresses that a friend could use, the likeliest first.
func reachable(addresses []localAddress) (ips []netip.Addr) {
	slices.SortStableFunc(addresses, func(a, b localAddress) int { return a.remoteness() - b.remoteness() })
	for _, a := range addresses {
		if a.ip.IsGlobalUnicast() {
			ips = append(ips, a.ip)
		}
	}
	if len(ips) == 0 {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	}
	return ips
}
