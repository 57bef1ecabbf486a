package secret_test

import (
	"testing"

	"github.com/gospark-shell/gospark/internal/secret"
)

func TestCredentialsAreHidden(t *testing.T) {
	for text, want := range map[string]string{
		`sc.CSV("https://ann:p@ss@host/a.csv")`:                             `sc.CSV("https://ann:***@host/a.csv")`,
		"https://host/a?X-Amz-Signature=ab12&n=1&X-Amz-Security-Token=c%2F": "https://host/a?X-Amz-Signature=***&n=1&X-Amz-Security-Token=***",
		"http://host/a.csv?api_key=k1: 404 Not Found":                       "http://host/a.csv?api_key=***: 404 Not Found",
		"`https://host/a?sv=1&sig=x,y` and http://b/?KEY=2#top":             "`https://host/a?sv=1&sig=***` and http://b/?KEY=***#top",
		"https://ghp_abc@host/a":                                            "https://***@host/a",
		"https://ghp_abc:@host/a":                                           "https://***:@host/a",
		"https://me:a/b@host/a":                                             "https://me:***@host/a",
		"https://me:a#b?c@host/a":                                           "https://me:***@host/a",
		"https://me:12/b@host.io/a":                                         "https://me:***@host.io/a",
		"https://me:a@b/c@host.io/":                                         "https://me:***@host.io/",
		"https://me:pw@h.io/a@b.io":                                         "https://me:***@h.io/a@b.io",
		"postgres://:pw@db/x":                                               "postgres://:***@db/x",
		"http://h/?jwt=a&passwd=b&sort_key=c&accessToken=d#id_token=e":      "http://h/?jwt=***&passwd=***&sort_key=c&accessToken=***#id_token=***",
		`os.Setenv("API_TOKEN", "a\"b" + "c"); os.Setenv("TZ", "UTC")`:      `os.Setenv("API_TOKEN", "***"); os.Setenv("TZ", "UTC")`,
		"os.Setenv(`PGPASSWORD`,\n`a\nb`)":                                  "os.Setenv(`PGPASSWORD`,\n\"***\")",
		"s3a://AKIA:ab/cd@bucket/key":                                       "s3a://AKIA:***@bucket/key",
		"--master sc://host:1/;token=a&b;use_ssl=true":                      "--master sc://host:1/;token=***;use_ssl=true",
	} {
		got := secret.Hide(text)
		if got != want || secret.Hide(got) != want {
			t.Errorf("Hide(%s) = %s, want %s", text, got, want)
		}
		if secret.Holds(text) || !secret.Holds(got) {
			t.Errorf("Holds must be false for %s and true for %s", text, got)
		}
	}
}

func TestOtherTextIsKept(t *testing.T) {
	for _, text := range []string{
		"s3://bucket/key=1/**/*", "http://host:8080/a@b?keyword=go&design=1", `x := "***"; key=1`,
		"https://h/a?sort_key=name&monkey=1&pageToken=2&key_type=3", "http://localhost:80/i@2x.png", "https://h.io:8443/u/ann@h.io", "http://[::1]:80/a@b.io",
		"https://h.io/@ann", "ssh://git@h.io/x", `os.Setenv("API_TOKEN", token)`, `os.Setenv("API_TOKEN", "")`, `os.Setenv("TOKEN_FILE", "t.txt")`,
		`"https://host/?token=" + os.Getenv("T")`, `fmt.Sprintf("https://u:%s@host/?key=%v", p, k)`, `os.ExpandEnv("http://h/?key=$KEY")`,
	} {
		if got := secret.Hide(text); got != text || secret.Holds(text) {
			t.Errorf("%s became %s, or is said to hold a secret", text, got)
		}
	}
}

func TestTheEnvironmentsSecretsAreNotShown(t *testing.T) {
	const long = "line one of a long key\nline two"
	for name, value := range map[string]string{"API_TOKEN": "hunter2", "SIGNING_KEY": long, "DB_PASS": "abc", "PIN_SECRET": "1234",
		"USE_AUTH": "true", "SORT_KEY": "surname", "MAX_TOKENS": "plenty", "TOKEN_FILE": "token.txt"} {
		t.Setenv(name, value)
	}
	for text, want := range map[string]string{
		"Bearer hunter2": "Bearer ***", long: "***", `"line one of a long key\nli…`: `"***…`, `x = "abc"`: `x = "***"`, "abc": "***", `"1234"`: `"***"`,
		"abcdef 1234 true surname plenty token.txt": "abcdef 1234 true surname plenty token.txt", "1234": "1234",
	} {
		if got := secret.HideShown(text); got != want {
			t.Errorf("%q is shown as %q, want %q", text, got, want)
		}
	}
}
