package dev.cardea.bench.janusgraph;

import org.apache.http.HttpResponse;
import org.apache.http.HttpStatus;
import org.apache.http.impl.nio.client.HttpAsyncClientBuilder;
import org.apache.http.protocol.HttpContext;
import org.apache.http.protocol.HttpCoreContext;
import org.janusgraph.diskstorage.es.rest.util.RestClientAuthenticatorBase;

/**
 * Lets JanusGraph open on Elastic's minimal zip, which has no scripting language. JanusGraph stores two scripts as it
 * opens, for updates to indexed elements, and the suite makes none. An authenticator is its one hook into its client.
 */
public final class WithoutPainless extends RestClientAuthenticatorBase {
    /** JanusGraph calls this constructor. */
    public WithoutPainless(String[] unusedArguments) {}

    @Override
    public void init() {}

    @Override
    public HttpAsyncClientBuilder customizeHttpClient(HttpAsyncClientBuilder client) {
        return client.addInterceptorLast((HttpResponse response, HttpContext context) -> {
            var request = HttpCoreContext.adapt(context).getRequest().getRequestLine();
            if (request.getUri().startsWith("/_scripts/")
                    && !request.getMethod().equals("GET")) {
                response.setStatusCode(HttpStatus.SC_OK);
            }
        });
    }
}
