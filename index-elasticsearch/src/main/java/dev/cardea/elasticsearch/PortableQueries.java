package dev.cardea.elasticsearch;

import dev.cardea.search.Filter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.elasticsearch.index.query.MatchAllQueryBuilder;
import org.elasticsearch.index.query.QueryBuilder;
import org.elasticsearch.index.query.QueryBuilders;
import org.elasticsearch.index.query.RangeQueryBuilder;
import org.elasticsearch.xcontent.XContentBuilder;

/** The queries for which the client's own builders will not do. */
final class PortableQueries {
    private PortableQueries() {}

    /** The client's writes {@code from} and {@code to}, which later servers deprecate. */
    static RangeQueryBuilder range(String field) {
        return new RangeQueryBuilder(field) {
            @Override
            protected void doXContent(XContentBuilder json, Params params) throws IOException {
                json.startObject(NAME).startObject(fieldName());
                json.field(includeLower() ? "gte" : "gt", from()).field(includeUpper() ? "lte" : "lt", to());
                json.endObject().endObject();
            }
        };
    }

    /** The client's writes a {@code type}, which Elasticsearch 8 refuses. */
    static QueryBuilder box(Filter.Box box) {
        return literal(
                "geo_bounding_box",
                box.field().name(),
                Map.of("top", box.north(), "left", box.west(), "bottom", box.south(), "right", box.east()));
    }

    /** The client's passes the values through the server's wire format and back, and loads much of the server for it. */
    static QueryBuilder terms(String field, List<?> values) {
        return values.size() == 1 ? QueryBuilders.termQuery(field, values.get(0)) : literal("terms", field, values);
    }

    private static QueryBuilder literal(String type, String field, Object arguments) {
        return new MatchAllQueryBuilder() {
            @Override
            protected void doXContent(XContentBuilder json, Params params) throws IOException {
                json.startObject(type).field(field, arguments).endObject();
            }
        };
    }
}
