package dev.cardea.server.net;

import dev.cardea.config.Settings;
import dev.cardea.server.access.Origins;
import dev.cardea.server.access.Users;
import dev.cardea.server.explorer.Explorer;
import dev.cardea.server.gremlin.Evaluator;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.server.run.Runner;

/** What all connections share. */
record Services(Runner runner, Evaluator evaluator, Explorer explorer, Users users, Origins origins, Limits limits) {
    /** The settings that are looked at for each request, parsed once. */
    record Limits(int requestBytes, int responseBytes, long httpResults, boolean typedShapes) {
        Limits(Settings settings) {
            this(
                    settings.get(ServerOptions.MAX_REQUEST_SIZE).intValue(),
                    settings.get(ServerOptions.MAX_RESPONSE_SIZE).intValue(),
                    settings.get(ServerOptions.MAX_HTTP_RESULTS),
                    settings.get(ServerOptions.SHAPES).equals("typed"));
        }

        String requestTooLarge() {
            return "The request is larger than " + requestBytes + " bytes (" + ServerOptions.MAX_REQUEST_SIZE.key()
                    + ")";
        }
    }
}
