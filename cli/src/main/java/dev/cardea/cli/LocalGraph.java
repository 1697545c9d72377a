package dev.cardea.cli;

import dev.cardea.cli.session.Session;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Refuses a server's address as the GRAPH of a command that needs the files. */
final class LocalGraph implements ITypeConverter<String> {
    @Override
    public String convert(String graph) {
        if (Session.isRemote(graph)) {
            throw new TypeConversionException("this command needs a data folder or a properties file, not a server");
        }
        return graph;
    }
}
