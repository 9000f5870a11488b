package github

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/cli/go-gh/v2/pkg/auth"
	"github.com/cli/go-gh/v2/pkg/repository"

	"adjudicate/cmd/internal/pull"
)

// Repo names a repository.
type Repo struct {
	Host string // in lower case, and empty where the source names none
	Name string // owner/name
}

// Ref names a pull request as a person or GitHub spells it.
type Ref struct {
	Repo   Repo
	Number int
}

// Key is for comparing it with others.
func (r Ref) Key() pull.Key { return pull.NewKey(r.Repo.Host, r.Repo.Name, r.Number) }

func (r Ref) String() string { return r.Repo.Name + "#" + strconv.Itoa(r.Number) }

var (
	hostPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]*(:[0-9]+)?$`)
	repoPattern = regexp.MustCompile(`^\w[\w.-]*/\.*[\w-][\w.-]*$`)
	// A page of the pull request may follow its number, as in /pull/513/files or /pull/513.diff.
	pullPattern = regexp.MustCompile(`^(.+?/.+?)(?:#([0-9]+)|/pull/([0-9]+)(?:[/.?#].*)?)$`)
	// git takes this short form of an ssh address with any user or none, and go-gh only with git@.
	scpPattern = regexp.MustCompile(`^(?:[^@/]+@)?([^@:/]+):/?([^/]+/[^/]+)$`)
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
	address := scpPattern.ReplaceAllString(strings.TrimSuffix(strings.TrimSpace(text), "/"), "ssh://$1/$2")
	var webHost string
	if web, err := url.Parse(address); err == nil && web.Host != "" && strings.HasPrefix(web.Scheme, "http") {
		address, webHost = web.String(), web.Host // go-gh drops the port, which is the API's too
	}
	parsed, err := repository.ParseWithHost(address, "")
	repo := Repo{Host: auth.NormalizeHostname(cmp.Or(webHost, parsed.Host)), Name: parsed.Owner + "/" + strings.TrimSuffix(parsed.Name, ".git")}
	if err != nil || !repoPattern.MatchString(repo.Name) || repo.Host != "" && !hostPattern.MatchString(repo.Host) {
		return Repo{}, fmt.Errorf("%q is no repository; give owner/name or HOST/owner/name", withoutCredentials(text))
	}
	return repo, nil
}

var credentialsPattern = regexp.MustCompile(`//[^/]*@`)

// withoutCredentials keeps a token that is part of a URL out of a message.
func withoutCredentials(text string) string { return credentialsPattern.ReplaceAllString(text, "//") }
