package filesys

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/logging"
)

// bucket is the objects of one S3 bucket. The SDK finds the credentials, in each
// process anew: they never travel to a cluster.
type bucket struct {
	name string
	// Where the shell found the bucket, which is where workers look unless they are told otherwise.
	endpoint, region string
	anonymous        bool    `wire:"-"`
	remotes          remotes `wire:"-"`

	mu     sync.Mutex `wire:"-"`
	client *s3.Client `wire:"-"`
}

func (b *bucket) connect(ctx context.Context) (*s3.Client, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.client != nil {
		return b.client, nil
	}
	transport := awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) {
		t.ResponseHeaderTimeout, t.MaxIdleConnsPerHost = patience, Fetchers
	})
	settings, err := config.LoadDefaultConfig(ctx, config.WithLogger(logging.Nop{}), config.WithHTTPClient(transport))
	if err != nil {
		return nil, fmt.Errorf("the AWS settings: %w", err)
	}
	_, err = settings.Credentials.Retrieve(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	b.anonymous = err != nil // public buckets need no credentials
	b.client = s3.NewFromConfig(settings, func(o *s3.Options) {
		b.endpoint, b.region = cmp.Or(aws.ToString(o.BaseEndpoint), b.endpoint), cmp.Or(b.region, o.Region, "us-east-1")
		o.Region = b.region
		if b.anonymous {
			o.Credentials = aws.AnonymousCredentials{}
		}
		if b.endpoint != "" { // other servers seldom have a host name for each bucket, or the newest checksums
			o.BaseEndpoint, o.UsePathStyle = aws.String(b.endpoint), true
			o.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired
		}
	})
	return b.client, nil
}

// call makes a request, again if the bucket proves to be in another region, and words its failure.
func (b *bucket) call(ctx context.Context, request func(*s3.Client) error) error {
	client, err := b.connect(ctx)
	if err != nil {
		return err
	}
	err = request(client)
	if region := regionIn(err); region != "" && region != client.Options().Region {
		client = s3.New(client.Options(), func(o *s3.Options) { o.Region = region })
		b.mu.Lock()
		b.client, b.region = client, region
		b.mu.Unlock()
		err = request(client)
	}
	return b.explain(ctx, err)
}

func regionIn(err error) string {
	failure, ok := errors.AsType[*awshttp.ResponseError](err)
	if !ok || failure.Response == nil || failure.Response.Response == nil {
		return ""
	}
	return failure.Response.Header.Get("X-Amz-Bucket-Region")
}

// explain words the SDK's errors, which run to several lines.
func (b *bucket) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	answer, answered := errors.AsType[smithy.APIError](err)
	if !answered {
		return fmt.Errorf("cannot reach %s: %w", cmp.Or(b.endpoint, "S3"), rootCause(err))
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	code := answer.ErrorCode()
	failure, ok := errors.AsType[*awshttp.ResponseError](err)
	refused := ok && failure.HTTPStatusCode() == http.StatusForbidden
	switch {
	case code == "NoSuchKey", code == "NotFound":
		return ErrNoFile
	case code == "NoSuchBucket":
		return fmt.Errorf("there is no bucket %q", b.name)
	case code == "PreconditionFailed":
		return errChanged
	case ok && failure.HTTPStatusCode() == http.StatusRequestedRangeNotSatisfiable:
		return errNoRange
	case refused && b.anonymous:
		return fmt.Errorf("%w, and this process has no AWS credentials: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE; on a cluster, for the executors too", errRefused)
	case refused:
		return fmt.Errorf("%w (%s): check the AWS credentials, and what they allow", errRefused, code)
	}
	return fmt.Errorf("S3 answered %s", strings.TrimSuffix(code+": "+answer.ErrorMessage(), ": "))
}

var errRefused = errors.New("S3 refused access")
