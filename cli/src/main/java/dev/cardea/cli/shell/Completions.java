package dev.cardea.cli.shell;

import com.google.common.collect.Streams;
import dev.cardea.attribute.Geo;
import dev.cardea.attribute.Text;
import dev.cardea.cli.console.Console;
import dev.cardea.cli.results.ResultFormat;
import dev.cardea.cli.session.Session;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** What Tab offers: steps after a dot, labels and keys inside quotes, and otherwise predicates, variables and commands. */
final class Completions implements Completer {
    private static final Pattern AFTER_SOURCE = Pattern.compile("\\bg\\s*\\.$");

    private final Session session;

    Completions(Session session) {
        this.session = session;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        // JLine keeps those that fit the word. None is followed by a space.
        choices((EntryParser.Entry) line)
                .distinct()
                .forEach(choice -> candidates.add(new Candidate(choice, choice, null, null, null, null, false)));
    }

    private Stream<String> choices(EntryParser.Entry entry) {
        String before = entry.beforeWord().stripTrailing();
        if (entry.isQuoted()) {
            return session.names().stream().filter(name -> name.equals(Console.printable(name)));
        }
        if (entry.word().startsWith(":")) {
            return Shell.COMMANDS.keySet().stream();
        }
        if (before.equals(":format")) {
            return Stream.of(ResultFormat.values()).map(ResultFormat::toString);
        }
        if (AFTER_SOURCE.matcher(before).find()) {
            return calls(GraphTraversalSource.class, GraphTraversal.class);
        }
        if (before.endsWith("Geoshape.")) {
            return Stream.of("point(", "circle(", "box(", "fromWkt(");
        }
        if (before.endsWith(".")) {
            return Stream.concat(
                    calls(GraphTraversal.class, GraphTraversal.class), Stream.of("next(", "toList(", "explain("));
        }
        Stream<String> predicates =
                Stream.of(P.class, TextP.class, Text.class, Geo.class).flatMap(owner -> calls(owner, P.class));
        return Streams.concat(
                Stream.of("g", "Geoshape"),
                session.variables().stream(),
                calls(__.class, GraphTraversal.class),
                predicates);
    }

    /** Taken from the classes, so that the list follows TinkerPop's. Only a traversal's steps are not static. */
    private static Stream<String> calls(Class<?> owner, Class<?> result) {
        boolean isStatic = owner != GraphTraversal.class && owner != GraphTraversalSource.class;
        return Stream.of(owner.getMethods())
                .filter(method -> Modifier.isStatic(method.getModifiers()) == isStatic
                        && result.isAssignableFrom(method.getReturnType()))
                .map(Method::getName)
                .filter(name -> !name.equals("asAdmin") && !name.equals("start") && !name.equals("__"))
                .map(name -> name + "(");
    }
}
