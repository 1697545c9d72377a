package dev.cardea.loader.graphml;

import com.google.common.base.Throwables;
import dev.cardea.loader.records.InputFile;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.RecordSink;
import dev.cardea.loader.records.RecordSource;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One GraphML file. Its DTD is never read, so no entity in it is resolved. */
public final class GraphMlSource implements RecordSource {
    private final InputFile file;
    private final Position.Origin origin;

    public GraphMlSource(InputFile file) {
        this.file = file;
        this.origin = new Position.Origin(file.path(), "attribute id", "attribute source", "attribute target");
    }

    @Override
    public void readVertices(RecordSink sink) {
        read(GraphMlKey.NODE, sink);
    }

    @Override
    public void readEdges(RecordSink sink) {
        read(GraphMlKey.EDGE, sink);
    }

    @Override
    public long bytesToRead() {
        return 2 * file.size();
    }

    private void read(String wanted, RecordSink sink) {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Coalescing also makes the parser report a fault from next(), rather than later from getText().
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        factory.setProperty("com.ctc.wstx.lazyParsing", false);
        XMLStreamReader xml = null;
        try (InputStream in = file.open()) {
            xml = factory.createXMLStreamReader(in);
            new GraphMlPass(xml, origin, wanted, sink).run();
        } catch (XMLStreamException e) {
            int line = e.getLocation() != null
                    ? e.getLocation().getLineNumber()
                    : xml != null ? xml.getLocation().getLineNumber() : 1;
            throw new Position(origin, line).problem(explain(e));
        } catch (IOException e) {
            throw new Position(origin, 1).problem(InputFile.explain(e));
        }
    }

    private static String explain(XMLStreamException failure) {
        Throwable cause = Throwables.getRootCause(failure);
        if (cause instanceof CharConversionException) {
            return "the bytes are not in the encoding that the XML declaration names, which is UTF-8 if it names none";
        }
        if (cause instanceof IOException unreadable) {
            return InputFile.explain(unreadable);
        }
        String message =
                String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        // Woodstox has an exception for this, which the StAX interface does not.
        return cause.getClass().getSimpleName().equals("WstxEOFException")
                ? "the file is cut off"
                : "this is not well-formed XML: " + message;
    }
}
