package testbed

import "testing"

// SecureRedis speaks only TLS, and admits only the user in its URL.
type SecureRedis struct {
	*Redis
	Password string
	// CA is the value for --redis-ca.
	CA string
}

// StartSecureRedis gives its user every key and channel under the default
// prefix, and no command that Redis calls dangerous but INFO.
func StartSecureRedis(t testing.TB) *SecureRedis {
	t.Helper()
	const password = "correct-horse-battery"
	cert := newCertificate(t)
	r := newRedis(t, nil)
	r.flags = []string{
		"--port", "0", "--tls-port", port(r.Addr), "--tls-auth-clients", "no",
		"--tls-cert-file", cert.file, "--tls-key-file", cert.keyFile,
		"--user", "default", "off",
		"--user", "parlor", "on", ">" + password, "~parlor:*", "resetchannels", "&parlor:*", "+@all", "-@dangerous", "+info",
	}
	r.admin.Username, r.admin.Password, r.admin.TLSConfig = "parlor", password, cert.trust
	r.start(t)
	return &SecureRedis{Redis: r, Password: password, CA: cert.file}
}

// URL is the value for --redis.
func (r *SecureRedis) URL() string { return "rediss://parlor:" + r.Password + "@" + r.Addr }

// MutualTLS starts servers that speak only TLS and ask every client for a
// certificate. Theirs has the name localhost and no IP address.
type MutualTLS struct {
	// Cert is the value for both --redis-ca and --redis-cert, and Key for --redis-key.
	Cert, Key string

	t    testing.TB
	cert certificate
}

// NewMutualTLS makes the certificate.
func NewMutualTLS(t testing.TB) *MutualTLS {
	t.Helper()
	cert := newCertificateFor(t, "localhost")
	return &MutualTLS{Cert: cert.file, Key: cert.keyFile, t: t, cert: cert}
}

// StartCluster gives the URL of a new Cluster.
func (m *MutualTLS) StartCluster() string {
	return "rediss+cluster://localhost:" + port(formCluster(m.t, m.startRedis).Shards[0].Addr)
}

// StartSentinel gives the URL of a new sentinel and its master.
func (m *MutualTLS) StartSentinel() string { return m.watch(m.startRedis()) }

// StartSentinelOf is StartSentinel with a master that has a certificate of its own, for this host.
func (m *MutualTLS) StartSentinelOf(host string) (url, masterCert string) {
	other := newCertificateFor(m.t, host)
	master := m.newRedis([]string{"--tls-cert-file", other.file, "--tls-key-file", other.keyFile})
	master.admin.TLSConfig.RootCAs, master.admin.TLSConfig.ServerName = other.trust.RootCAs, host
	master.start(m.t)
	return m.watch(master), other.file
}

func (m *MutualTLS) watch(master *Redis) string {
	watcher := m.newRedis(nil)
	watcher.startWatching(m.t, master)
	return "rediss+sentinel://localhost:" + port(watcher.Addr) + "/parlor"
}

func (m *MutualTLS) startRedis(flags ...string) *Redis {
	r := m.newRedis(flags)
	r.start(m.t)
	return r
}

func (m *MutualTLS) newRedis(flags []string) *Redis {
	r := newRedis(m.t, nil)
	r.flags = append([]string{
		"--port", "0", "--tls-port", port(r.Addr), "--tls-cluster", "yes", "--tls-replication", "yes",
		"--tls-cert-file", m.Cert, "--tls-key-file", m.Key, "--tls-ca-cert-file", m.Cert,
	}, flags...)
	r.admin.TLSConfig = m.cert.trust.Clone()
	return r
}
