package dev.cardea.query;

import static java.util.Objects.requireNonNull;

import dev.cardea.attribute.Geo;
import dev.cardea.attribute.Geoshape;
import dev.cardea.attribute.Text;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.IndexDef;
import dev.cardea.indexer.Documents;
import dev.cardea.indexer.KeyFields;
import dev.cardea.search.Field;
import dev.cardea.search.Filter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.jspecify.annotations.Nullable;

/** Turns conditions into a filter that every element that passes them passes too. Null stands for "cannot tell". */
final class SearchFilters {
    private static final int MAX_LEAVES = 400;
    private static final int MAX_DEPTH = 8;
    private static final int MAX_TOKENS = 32;
    private static final int MAX_BOUND_CHARS = 90;
    private static final double GEO_MARGIN = 1e-6;
    private static final Filter NOTHING = new Filter.Or(List.of());

    private final Documents documents;
    private final Dictionary keys;
    private final Set<Field> singleValued = new HashSet<>();

    SearchFilters(Catalog catalog, IndexDef index, Documents documents) {
        this.documents = documents;
        this.keys = catalog.names().keys();
        for (int key : index.keys()) {
            Field number = requireNonNull(documents.fieldsOf(key)).number();
            if (number != null && IndexMatcher.isSingle(index.kind(), catalog.key(key))) {
                singleValued.add(number);
            }
        }
    }

    /** A filter that narrows the elements down by their values. */
    @Nullable
    Filter of(List<Condition> conjuncts) {
        List<Filter> parts = new ArrayList<>();
        int leaves = 0;
        for (Condition conjunct : conjuncts) {
            Filter part = of(conjunct);
            int size = part == null ? 0 : leaves(part, 1);
            if (part != null && leaves + size <= MAX_LEAVES) {
                parts.add(part);
                leaves += size;
            }
        }
        return all(joinRanges(parts, singleValued::contains));
    }

    /**
     * Makes one range of all those of a field, for each alone may match half of the index.
     *
     * @param ofOneValue whether the field's filters must all be passed by the same value
     */
    private static List<Filter> joinRanges(List<Filter> parts, Predicate<Field> ofOneValue) {
        Map<Field, Filter.NumberRange> ranges = new LinkedHashMap<>();
        List<Filter> joined = new ArrayList<>();
        for (Filter part : parts) {
            if (part instanceof Filter.NumberRange range && ofOneValue.test(range.field())) {
                ranges.merge(
                        range.field(),
                        range,
                        (a, b) -> new Filter.NumberRange(
                                a.field(), Math.max(a.least(), b.least()), Math.min(a.most(), b.most())));
            } else {
                joined.add(part);
            }
        }
        ranges.values().forEach(range -> joined.add(range.least() <= range.most() ? range : NOTHING));
        return joined;
    }

    private @Nullable Filter of(Condition condition) {
        if (condition instanceof Condition.Has has) {
            KeyFields fields = documents.fieldsOf(keys.find(has.key()));
            return fields == null ? null : of(fields, has.predicate());
        }
        if (condition instanceof Condition.Or or) {
            return any(or.parts().stream().map(this::of));
        }
        return condition instanceof Condition.And and ? of(and.parts()) : null;
    }

    private static @Nullable Filter of(KeyFields fields, P<?> predicate) {
        if (predicate instanceof ConnectiveP<?> connective) {
            Stream<@Nullable Filter> parts = connective.getPredicates().stream().map(part -> of(fields, part));
            return predicate instanceof OrP
                    ? any(parts)
                    : all(joinRanges(parts.filter(Objects::nonNull).toList(), field -> true));
        }
        Object test = ByInstant.plain(predicate);
        Object operand = predicate.getValue();
        Collection<?> listed = Labels.operandsOfEquality(predicate);
        if (listed != null) {
            return ofEquality(fields, listed);
        }
        if (test instanceof Compare compare && compare != Compare.neq && operand != null) {
            return ofRange(fields, compare == Compare.gt || compare == Compare.gte, operand);
        }
        if (test instanceof Geo geo && geo != Geo.DISJOINT && operand instanceof Geoshape shape) {
            return ofShape(fields, shape);
        }
        if (operand instanceof String text) {
            return test == org.apache.tinkerpop.gremlin.process.traversal.Text.startingWith
                    ? ofPrefix(fields, text)
                    : test instanceof Text kind ? ofText(fields, kind, text) : null;
        }
        return null;
    }

    private static @Nullable Filter ofEquality(KeyFields fields, Collection<?> operands) {
        Set<Double> numbers = new LinkedHashSet<>();
        Set<String> keywords = new LinkedHashSet<>();
        List<@Nullable Filter> parts = new ArrayList<>();
        for (Object operand : operands) {
            NumberBounds bounds = operand instanceof Number number ? NumberBounds.around(number, fields.type()) : null;
            Double number = KeyFields.asNumber(operand);
            String keyword = KeyFields.asKeyword(operand);
            if (number != null && fields.number() != null) {
                if (bounds == null || bounds.sharp()) {
                    numbers.add(number);
                } else {
                    parts.add(between(fields.number(), bounds.least(), bounds.most()));
                }
            } else if (keyword != null && fields.keyword() != null) {
                keywords.add(keyword);
            } else if (operand != null) {
                parts.add(operand instanceof String text ? ofText(fields, Text.CONTAINS, text) : null);
            }
        }
        if (!numbers.isEmpty()) {
            parts.add(new Filter.Terms(requireNonNull(fields.number()), List.copyOf(numbers)));
        }
        if (!keywords.isEmpty()) {
            parts.add(new Filter.Terms(requireNonNull(fields.keyword()), List.copyOf(keywords)));
        }
        return any(parts.stream());
    }

    private static @Nullable Filter ofRange(KeyFields fields, boolean above, Object operand) {
        if (fields.number() != null && KeyFields.asNumber(operand) != null) {
            NumberBounds bounds = operand instanceof Number number ? NumberBounds.around(number, fields.type()) : null;
            return above
                    ? between(fields.number(), bounds == null ? operand : bounds.least(), Double.MAX_VALUE)
                    : between(fields.number(), -Double.MAX_VALUE, bounds == null ? operand : bounds.most());
        }
        if (fields.keyword() != null && operand instanceof String text) {
            String bound = KeyFields.keyword(text, MAX_BOUND_CHARS);
            String most =
                    text.length() <= MAX_BOUND_CHARS ? bound : bound + Character.toString(Character.MAX_CODE_POINT);
            return new Filter.KeywordRange(fields.keyword(), above ? bound : "", above ? null : most);
        }
        return null;
    }

    private static Filter between(Field field, Object least, Object most) {
        return new Filter.NumberRange(
                field, requireNonNull(KeyFields.asNumber(least)), requireNonNull(KeyFields.asNumber(most)));
    }

    private static @Nullable Filter ofText(KeyFields fields, Text kind, String query) {
        Field words = fields.text();
        return switch (kind) {
            case CONTAINS, CONTAINS_PHRASE ->
                words == null ? null : forTokens(query, token -> new Filter.Terms(words, List.of(token)));
            case CONTAINS_PREFIX -> words == null ? null : forTokens(query, token -> new Filter.Prefix(words, token));
            case CONTAINS_FUZZY ->
                words == null ? null : forTokens(query, token -> near(words, token, Text.editBudget(token)));
            case CONTAINS_REGEX ->
                words == null || literalStart(query).isEmpty() ? null : new Filter.Prefix(words, literalStart(query));
            case PREFIX -> ofPrefix(fields, query.strip());
            case REGEX -> ofPrefix(fields, literalStart(query));
            case FUZZY ->
                fields.keyword() == null || KeyFields.isIrregular(query.strip())
                        ? null
                        : any(Stream.of(
                                near(
                                        fields.keyword(),
                                        KeyFields.keyword(query.strip(), MAX_BOUND_CHARS + 1),
                                        Text.editBudget(query.strip())),
                                mark(fields.irregularMark())));
            default -> null;
        };
    }

    private static @Nullable Filter forTokens(String query, Function<String, @Nullable Filter> filter) {
        return all(KeyFields.tokens(query).stream()
                .distinct()
                .limit(MAX_TOKENS)
                .map(filter)
                .filter(Objects::nonNull)
                .toList());
    }

    /** A term so long that it, or one near it, may have been cut says nothing. */
    private static @Nullable Filter near(Field field, String term, int edits) {
        return term.length() > MAX_BOUND_CHARS
                ? null
                : edits == 0 ? new Filter.Terms(field, List.of(term)) : new Filter.Fuzzy(field, term, edits);
    }

    private static @Nullable Filter ofPrefix(KeyFields fields, String prefix) {
        return fields.keyword() == null || prefix.isEmpty()
                ? null
                : new Filter.Prefix(fields.keyword(), KeyFields.keyword(prefix, MAX_BOUND_CHARS));
    }

    /** Letters and digits that every match of a Java regex starts with. Backends have other dialects, so this is all they get. */
    private static String literalStart(String regex) {
        int start = regex.startsWith("^") ? 1 : 0;
        int end = start;
        while (end < Math.min(regex.length(), MAX_BOUND_CHARS) && Character.isLetterOrDigit(regex.charAt(end))) {
            end++;
        }
        // Whatever follows may make the last of them optional.
        return regex.contains("|")
                ? ""
                : regex.substring(start, end == regex.length() ? end : Math.max(start, end - 1));
    }

    private static @Nullable Filter ofShape(KeyFields fields, Geoshape shape) {
        Field point = fields.point();
        if (point == null) {
            return null;
        }
        List<Filter> touching = new ArrayList<>();
        for (Geoshape.Bounds bounds : shape.bounds()) {
            double south = Math.max(-90, bounds.south() - GEO_MARGIN);
            double west = Math.max(-180, bounds.west() - GEO_MARGIN);
            double north = Math.min(90, bounds.north() + GEO_MARGIN);
            double east = Math.min(180, bounds.east() + GEO_MARGIN);
            List<Field> box = fields.box();
            touching.add(new Filter.Box(point, south, west, north, east));
            touching.add(new Filter.And(List.of(
                    between(box.get(0), -90, north),
                    between(box.get(1), -180, east),
                    between(box.get(2), south, 90),
                    between(box.get(3), west, 180))));
        }
        return new Filter.Or(touching);
    }

    static Filter mark(String... marks) {
        return new Filter.Terms(Documents.MARKS, List.of(marks));
    }

    static @Nullable Filter all(List<Filter> parts) {
        return parts.isEmpty() ? null : parts.size() == 1 ? parts.get(0) : new Filter.And(parts);
    }

    private static @Nullable Filter any(Stream<@Nullable Filter> stream) {
        List<@Nullable Filter> parts = stream.collect(Collectors.toCollection(ArrayList::new));
        return parts.contains(null)
                ? null
                : parts.isEmpty() ? NOTHING : parts.size() == 1 ? parts.get(0) : new Filter.Or(List.copyOf(parts));
    }

    /** How many leaves it has, where too deep a one counts as too many. */
    private static int leaves(Filter filter, int depth) {
        List<Filter> parts =
                filter instanceof Filter.And and ? and.parts() : filter instanceof Filter.Or or ? or.parts() : null;
        return depth > MAX_DEPTH
                ? MAX_LEAVES + 1
                : parts == null
                        ? 1
                        : parts.stream()
                                .mapToInt(part -> leaves(part, depth + 1))
                                .sum();
    }
}
