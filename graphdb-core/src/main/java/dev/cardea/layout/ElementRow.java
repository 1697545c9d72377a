package dev.cardea.layout;

import dev.cardea.catalog.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** One state of a vertex or an edge: its label and its {@link Fields}, which lie in {@code bytes} from start to end. */
public sealed interface ElementRow permits VertexRow, EdgeRow {

    Kind kind();

    /** The internal number, which is also the id unless a user chose one. */
    long number();

    int label();

    byte[] bytes();

    int start();

    int end();

    /** The same element with other fields. */
    ElementRow withFields(byte[] fields);

    default boolean hasUserId() {
        return start() < end() && bytes()[start()] == Fields.USER_ID;
    }

    default Object id() {
        return hasUserId() ? Fields.value(bytes(), start()) : Long.valueOf(number());
    }

    /** The first field with this key, or {@link Fields#NONE}. */
    default int first(int key) {
        return Fields.find(bytes(), start(), end(), key);
    }

    /** The next field with this key, or {@link Fields#NONE}. */
    default int next(int field, int key) {
        return Fields.find(bytes(), Fields.after(bytes(), field), end(), key);
    }

    /** The one field with this key, or {@link Fields#NONE}. Several are an error, which names the key. */
    default int only(int key, @Nullable String name) {
        int field = first(key);
        if (field != Fields.NONE && next(field, key) != Fields.NONE) {
            throw Vertex.Exceptions.multiplePropertiesExistForProvidedKey(name);
        }
        return field;
    }

    default Object value(int field) {
        return Fields.value(bytes(), field);
    }

    default List<Object> values(int key) {
        List<Object> values = new ArrayList<>(1);
        for (int field = first(key); field != Fields.NONE; field = next(field, key)) {
            values.add(value(field));
        }
        return values;
    }

    /** Whether both rows hold the very same fields under these keys. */
    default boolean agreesWith(ElementRow other, List<Integer> keys) {
        for (int i = 0; i < keys.size(); i++) {
            int key = keys.get(i);
            int mine = first(key);
            int theirs = other.first(key);
            for (;
                    mine != Fields.NONE && theirs != Fields.NONE;
                    mine = next(mine, key), theirs = other.next(theirs, key)) {
                if (!Arrays.equals(
                        bytes(),
                        mine,
                        Fields.after(bytes(), mine),
                        other.bytes(),
                        theirs,
                        Fields.after(other.bytes(), theirs))) {
                    return false;
                }
            }
            if (mine != theirs) {
                return false;
            }
        }
        return true;
    }

    /** How messages name the element. */
    default String describe() {
        return kind().noun() + " " + id();
    }
}
