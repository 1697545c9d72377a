package dev.cardea.bench.suite;

import dev.cardea.bench.data.AirRoutes;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What the graphs are made from.
 *
 * @param scale the size of the generated graphs, where 1 is full size
 * @param airRoutes the folder with the two files of air-routes
 */
public record Inputs(double scale, Optional<Path> airRoutes) {
    AirRoutes readAirRoutes() {
        return new AirRoutes(airRoutes.orElseThrow());
    }
}
