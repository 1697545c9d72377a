package dev.cardea.lucene;

import com.google.common.primitives.Longs;
import dev.cardea.search.Document;
import dev.cardea.search.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.document.DoubleField;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.KeywordField;
import org.apache.lucene.document.LatLonPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.SortField;
import org.apache.lucene.util.BytesRef;

/** How a document lies in Lucene. Nothing is stored; keywords and numbers also have doc values, to sort by. */
final class Layout {
    static final String ID = "id";

    private Layout() {}

    static Term idTerm(long id) {
        return new Term(ID, new BytesRef(Longs.toByteArray(id)));
    }

    static SortField byId() {
        return new SortField(ID, SortField.Type.LONG);
    }

    static List<IndexableField> fieldsOf(Document document) {
        List<IndexableField> fields = new ArrayList<>();
        fields.add(new StringField(ID, idTerm(document.id()).bytes(), Store.NO));
        fields.add(new NumericDocValuesField(ID, document.id()));
        document.values().forEach((field, values) -> values.forEach(value -> fields.add(fieldOf(field, value))));
        return fields;
    }

    static long idOf(NumericDocValues ids, int doc) throws IOException {
        if (!ids.advanceExact(doc)) {
            throw new CorruptIndexException("A document has no id", ID);
        }
        return ids.longValue();
    }

    /** The first of a segment's documents whose id is greater, or the number of its documents. */
    static int firstDocAfter(LeafReader segment, long id) throws IOException {
        int low = 0;
        int high = segment.maxDoc();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (idOf(DocValues.getNumeric(segment, ID), middle) > id) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private static IndexableField fieldOf(Field field, Object value) {
        return switch (field.kind()) {
            case KEYWORD -> new KeywordField(field.name(), (String) value, Store.NO);
            case TEXT -> new TextField(field.name(), (String) value, Store.NO);
            case NUMBER -> new DoubleField(field.name(), (Double) value, Store.NO);
            case POINT ->
                new LatLonPoint(field.name(), ((Field.Point) value).latitude(), ((Field.Point) value).longitude());
        };
    }
}
