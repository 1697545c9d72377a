package dev.cardea.structure;

import static java.util.Objects.requireNonNull;

import dev.cardea.io.CardeaIoRegistry;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.IO;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IoStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.EmptyTraverser;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.io.IoRegistry;
import org.apache.tinkerpop.gremlin.structure.io.Mapper;
import org.apache.tinkerpop.gremlin.structure.io.graphml.GraphMLReader;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONReader;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONWriter;

/** {@code io()} with Cardea's value types, and with every value of a multi-valued key. */
final class CardeaIoStep<S> extends IoStep<S> {
    private static final long serialVersionUID = 1L;

    CardeaIoStep(IoStep<S> original) {
        super(original.getTraversal(), original.getFile());
        setMode(original.getMode());
        original.getParameters().getRaw().forEach((key, values) -> values.forEach(value -> configure(key, value)));
    }

    @Override
    protected Traverser.Admin<S> read(File file) {
        GraphView graph = (GraphView) traversal.getGraph().orElseThrow();
        Object format = format(IO.reader);
        Graph target = new ImportView(graph, format.equals(IO.graphml) || format instanceof GraphMLReader);
        if (!format.equals(IO.graphson)) {
            traversal.setGraph(target);
            try {
                return super.read(file);
            } finally {
                traversal.setGraph(graph);
            }
        }
        try (InputStream in = Files.newInputStream(file.toPath())) {
            GraphSONReader.build().mapper(graphson()).create().readGraph(AsciiJson.escaping(in), target);
            return EmptyTraverser.instance();
        } catch (IOException | UncheckedIOException e) {
            Throwable cause = e instanceof UncheckedIOException unchecked ? unchecked.getCause() : e;
            throw new IllegalStateException(
                    "Could not read file " + file + " into graph: "
                            + requireNonNull(cause).getMessage(),
                    e);
        }
    }

    @Override
    protected Traverser.Admin<S> write(File file) {
        if (!format(IO.writer).equals(IO.graphson)) {
            return super.write(file);
        }
        try (OutputStream out = new BufferedOutputStream(new FileOutputStream(file))) {
            GraphSONWriter.build()
                    .mapper(graphson())
                    .create()
                    .writeGraph(out, getTraversal().getGraph().orElseThrow());
            return EmptyTraverser.instance();
        } catch (IOException e) {
            throw new IllegalStateException("Could not write file " + file + " from graph: " + e.getMessage(), e);
        }
    }

    /** A format's name, or the user's own reader or writer. */
    private Object format(String role) {
        return getParameters().<Object>get(role, this::detectFileType).get(0);
    }

    private GraphSONMapper graphson() {
        GraphSONMapper.Builder mapper = GraphSONMapper.build();
        equip(mapper);
        detectRegistries().stream().skip(1).forEach(mapper::addRegistry);
        return mapper.create();
    }

    /** Lets a mapper of any format hold whatever a graph can. */
    static void equip(Mapper.Builder<?> mapper) {
        mapper.addRegistry(CardeaIoRegistry.instance());
        if (mapper instanceof GraphSONMapper.Builder graphson) {
            graphson.maxStringLength(Integer.MAX_VALUE).addCustomModule(AsciiJson.module());
        }
    }

    /** Ours comes first, because Gryo numbers classes in the order of their registries. */
    @Override
    protected List<IoRegistry> detectRegistries() {
        return Stream.concat(Stream.of(CardeaIoRegistry.instance()), super.detectRegistries().stream())
                .distinct()
                .toList();
    }
}
