package redis

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// errURL never quotes the URL, which may hold a password.
var errURL = errors.New("write the URL as redis://[user:password@]host[:port][/db], redis+sentinel://host:port,host:port/master[/db] " +
	"or redis+cluster://host:port,host:port, with rediss for TLS and special characters in a password percent-encoded")

// parseURL reads every form of the URL. go-redis has a parser for each, and none of them takes a list of hosts.
func parseURL(text string, trust *tls.Config) (*goredis.UniversalOptions, error) {
	scheme, rest, found := strings.Cut(strings.TrimSpace(text), "://")
	if !found {
		scheme, rest = "redis", scheme
	}
	transport, topology, _ := strings.Cut(strings.ToLower(scheme), "+")
	rest, query, _ := strings.Cut(rest, "?")
	at := strings.LastIndex(rest, "@") + 1
	hosts, path, _ := strings.Cut(rest[at:], "/")
	u, err := url.Parse("redis://" + rest[:at] + "host/" + path)
	if err != nil || u.Host != "host" || transport != "redis" && transport != "rediss" {
		return nil, errURL
	}

	o := &goredis.UniversalOptions{
		Username:                 u.User.Username(),
		Protocol:                 2,
		MaxRetries:               -1,
		PipelinePoolSize:         -1,
		DialerRetries:            1,
		DialTimeout:              callTimeout,
		ContextTimeoutEnabled:    true,
		DisableIdentity:          true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	}
	o.Password, _ = u.User.Password()
	if !setLocation(o, topology, hosts, strings.Trim(u.Path, "/")) {
		return nil, errURL
	}
	if transport == "rediss" {
		o.TLSConfig = cmp.Or(trust.Clone(), &tls.Config{})
		o.Dialer = tlsDialer{o.TLSConfig, o.Addrs}.dial
	}
	return o, setParameters(o, query)
}

// setParameters refuses a parameter that would have no effect.
func setParameters(o *goredis.UniversalOptions, query string) error {
	parameters, err := url.ParseQuery(query)
	if err != nil {
		return errURL
	}
	for name := range parameters {
		switch value := parameters.Get(name); {
		case name == "sentinel_username" && o.MasterName != "":
			o.SentinelUsername = value
		case name == "sentinel_password" && o.MasterName != "":
			o.SentinelPassword = value
		case name == "skip_verify" && o.TLSConfig != nil:
			if o.TLSConfig.InsecureSkipVerify, err = strconv.ParseBool(value); err != nil {
				return errors.New("write skip_verify=true or skip_verify=false")
			}
		case strings.Contains(query, "@") || value == "": // the name may be a piece of a password
			return errURL
		default:
			return fmt.Errorf("take the parameter %q out of the URL; rediss takes skip_verify, "+
				"+sentinel takes sentinel_username and sentinel_password, and there are no others", name)
		}
	}
	return nil
}

// setLocation fills in where Redis is, and reports whether the parts fit together.
func setLocation(o *goredis.UniversalOptions, topology, hosts, path string) bool {
	db, port := path, "6379"
	if topology == "sentinel" {
		o.MasterName, db, _ = strings.Cut(path, "/")
		o.ReadTimeout = callTimeout / 2 // or one frozen sentinel would take all of a call's time
		port = "26379"
	}
	var err error
	o.DB, err = strconv.Atoi(cmp.Or(db, "0"))
	// Clipped, since each of several clients appends the nodes that it learns of.
	o.Addrs, o.IsClusterMode = slices.Clip(addresses(hosts, port)), topology == "cluster"
	fits := map[string]bool{"": len(o.Addrs) == 1, "sentinel": o.MasterName != "", "cluster": o.DB == 0}
	return err == nil && o.Addrs != nil && fits[topology]
}

// addresses is nil if any of the hosts is malformed.
func addresses(hosts, defaultPort string) (addrs []string) {
	for addr := range strings.SplitSeq(hosts, ",") {
		host, port, err := net.SplitHostPort(addr)
		if err != nil {
			host, port, err = net.SplitHostPort(addr + ":" + defaultPort)
		}
		if _, errPort := strconv.ParseUint(port, 10, 16); err != nil || errPort != nil || host == "" {
			return nil
		}
		addrs = append(addrs, net.JoinHostPort(host, port))
	}
	return addrs
}
