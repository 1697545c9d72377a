package dev.cardea.structure;

import dev.cardea.LimitException;
import dev.cardea.catalog.Dictionary;
import dev.cardea.codec.Values;
import dev.cardea.draft.Draft;
import dev.cardea.draft.PostingCursor;
import dev.cardea.engine.Engine;
import dev.cardea.layout.Block;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Keys;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.snapshot.Snapshot;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.GraphVariableHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** The graph's variables. They stand outside transactions: each change is a commit of its own. */
final class GraphVariables implements Graph.Variables {
    private final Engine engine;

    GraphVariables(Engine engine) {
        this.engine = engine;
    }

    @Override
    public Map<String, Object> asMap() {
        return read(Fields.EMPTY, Stored.TAIL);
    }

    @Override
    public Set<String> keys() {
        return asMap().keySet();
    }

    @Override
    @SuppressWarnings("unchecked") // The caller says what it stored.
    public <R> Optional<R> get(String key) {
        byte[] term = Values.toBytes(key);
        return Optional.ofNullable((R) read(term, Keys.successor(term)).get(key));
    }

    @Override
    public void set(String key, Object value) {
        GraphVariableHelper.validateVariable(key, value);
        if (key.length() > Dictionary.MAX_NAME_CHARS) {
            throw new LimitException("A variable's name may have at most " + Dictionary.MAX_NAME_CHARS + " characters");
        }
        byte[] payload;
        try {
            payload = Values.toBytes(value);
        } catch (IllegalArgumentException e) {
            throw Graph.Variables.Exceptions.dataTypeOfVariableValueNotSupported(value, e);
        }
        write(key, payload);
    }

    @Override
    public void remove(String key) {
        write(key, null);
    }

    private Map<String, Object> read(byte[] from, byte[] to) {
        engine.requireOpen();
        Map<String, Object> found = new TreeMap<>();
        try (Snapshot snapshot = engine.timeline().acquire()) {
            for (PostingCursor postings = new PostingCursor(new Draft(snapshot)).open(Slots.VARIABLES, from, to, false);
                    postings.next(); ) {
                Block block = postings.block();
                found.put(
                        (String) Values.read(block.term(block.groupOf(postings.index())), 0),
                        Values.read(block.bytes(), block.payloadStart(postings.index())));
            }
        }
        return Collections.unmodifiableMap(found);
    }

    private void write(String key, byte @Nullable [] payload) {
        engine.requireWritable();
        engine.committer()
                .exclusively(draft -> draft.patch(Slots.VARIABLES, new Posting(Values.toBytes(key), 1, 0, payload)));
    }

    @Override
    public String toString() {
        return StringFactory.graphVariablesString(this);
    }
}
