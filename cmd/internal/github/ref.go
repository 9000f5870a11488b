package github

import (
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// PublicHost is the host that a snapshot and a [Repo] leave unnamed.
const PublicHost = "github.com"

// Repo names a repository.
type Repo struct {
	Host string // in lower case, and empty where the source names none
	Name string // owner/name
}

// SnapshotHost is the host as a snapshot stores it: empty for github.com.
func (r Repo) SnapshotHost() string {
	if r.Host == PublicHost {
		return ""
	}
	return r.Host
}

// Ref names a pull request.
type Ref struct {
	Repo   Repo
	Number int
}

func (r Ref) String() string { return r.Repo.Name + "#" + strconv.Itoa(r.Number) }

var (
	hostPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]*(:[0-9]+)?$`)
	repoPattern = regexp.MustCompile(`^\w[\w.-]*/\.*[\w-][\w.-]*$`)
	// A page of the pull request may follow its number, as in /pull/513/files or /pull/513.diff.
	pullPattern = regexp.MustCompile(`^(.+?/.+?)(?:#([0-9]+)|/pull/([0-9]+)(?:[/.?#].*)?)$`)
	scpPattern  = regexp.MustCompile(`^(?:[^@/]+@)?([^@:/]+):/?([^/]+/[^/]+)$`)
)

// ParseRef reads the URL of a pull request, or [HOST/]owner/name#N.
func ParseRef(text string) (Ref, error) {
	if match := pullPattern.FindStringSubmatch(strings.TrimSpace(text)); match != nil {
		repo, repoErr := ParseRepo(match[1])
		number, numberErr := strconv.ParseInt(match[2]+match[3], 10, 32)
		if repoErr == nil && numberErr == nil && number > 0 {
			return Ref{repo, int(number)}, nil
		}
	}
	return Ref{}, fmt.Errorf("%q is no pull request; give its URL, or owner/name#N", withoutCredentials(text))
}

// ParseRepo reads [HOST/]owner/name, or the URL of a repository in any form that git takes.
func ParseRepo(text string) (Repo, error) {
	host, name := splitRepo(strings.TrimSuffix(strings.TrimSpace(text), "/"))
	repo := Repo{Host: canonicalHost(host), Name: strings.TrimSuffix(name, ".git")}
	if !repoPattern.MatchString(repo.Name) || host != "" && !hostPattern.MatchString(repo.Host) {
		return Repo{}, fmt.Errorf("%q is no repository; give owner/name or HOST/owner/name", withoutCredentials(text))
	}
	return repo, nil
}

func splitRepo(text string) (host, name string) {
	if address, err := url.Parse(text); err == nil && address.Host != "" {
		if host = address.Host; !strings.HasPrefix(address.Scheme, "http") {
			host = address.Hostname() // the port of ssh is not the API's
		}
		return host, strings.TrimPrefix(address.Path, "/")
	}
	if strings.Count(text, "/") == 2 && !strings.Contains(text, "@") {
		host, name, _ = strings.Cut(text, "/")
		return host, name
	}
	if match := scpPattern.FindStringSubmatch(text); match != nil {
		return match[1], match[2]
	}
	return "", text
}

// canonicalHost folds github.com's other names, such as www. and ssh., into one.
func canonicalHost(host string) string {
	host = strings.ToLower(host)
	if strings.HasSuffix(host, "."+PublicHost) {
		return PublicHost
	}
	return host
}

var credentialsPattern = regexp.MustCompile(`//[^/]*@`)

// withoutCredentials keeps a token that is part of a URL out of a message.
func withoutCredentials(text string) string { return credentialsPattern.ReplaceAllString(text, "//") }
