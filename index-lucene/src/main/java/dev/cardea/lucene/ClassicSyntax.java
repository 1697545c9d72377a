package dev.cardea.lucene;

import com.google.common.primitives.Doubles;
import dev.cardea.search.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.MultiFieldQueryParser;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.search.FieldExistsQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/** Lucene's classic query syntax, told what kind each field is. A word without a field is sought in every TEXT field. */
final class ClassicSyntax extends MultiFieldQueryParser {
    private final Map<String, Field.Kind> kinds = new HashMap<>();

    ClassicSyntax(List<Field> fields) {
        super(
                fields.stream()
                        .filter(field -> field.kind() == Field.Kind.TEXT)
                        .map(Field::name)
                        .toArray(String[]::new),
                new Words());
        fields.forEach(field -> kinds.put(field.name(), field.kind()));
        setAllowLeadingWildcard(true);
        setSplitOnWhitespace(true);
    }

    Query read(String query) {
        try {
            return parse(query);
        } catch (ParseException | IllegalArgumentException | TooComplexToDeterminizeException | StackOverflowError e) {
            String reason =
                    e instanceof StackOverflowError ? "it is nested too deeply" : String.valueOf(e.getMessage());
            throw new IllegalArgumentException(
                    "The index query is malformed: "
                            + reason.lines().findFirst().orElse(""),
                    e);
        }
    }

    @Override
    protected Query getFieldQuery(@Nullable String field, String text, int slop) throws ParseException {
        Query query = getFieldQuery(field, text, true);
        return query instanceof PhraseQuery phrase
                ? new PhraseQuery(
                        slop,
                        field,
                        Arrays.stream(phrase.getTerms()).map(Term::bytes).toArray(BytesRef[]::new))
                : query;
    }

    @Override
    protected Query newFieldQuery(Analyzer analyzer, String field, String text, boolean quoted) throws ParseException {
        return switch (kinds.getOrDefault(field, Field.Kind.KEYWORD)) {
            case TEXT -> super.newFieldQuery(analyzer, field, cased(field, text), quoted);
            case NUMBER -> Queries.numbers(field, number(text), number(text));
            case KEYWORD, POINT -> new TermQuery(new Term(field, text));
        };
    }

    @Override
    protected Query getFieldQuery(@Nullable String field, String text, boolean quoted) throws ParseException {
        if (field != null) {
            return newFieldQuery(getAnalyzer(), field, text, quoted);
        }
        List<Query> each = new ArrayList<>();
        for (String name : fields) {
            each.add(getFieldQuery(name, text, quoted));
        }
        each.removeIf(Objects::isNull);
        return getMultiFieldQuery(each);
    }

    @Override
    protected Query getRangeQuery(
            @Nullable String field, @Nullable String low, @Nullable String high, boolean withLow, boolean withHigh)
            throws ParseException {
        if (field == null) {
            return super.getRangeQuery(null, low, high, withLow, withHigh);
        }
        if (kinds.get(field) != Field.Kind.NUMBER) {
            // Not the inherited method, which would read bounds that look like dates as dates.
            return newRangeQuery(
                    field,
                    low == null ? null : cased(field, low),
                    high == null ? null : cased(field, high),
                    withLow,
                    withHigh);
        }
        double least = low == null ? Double.NEGATIVE_INFINITY : number(low);
        double most = high == null ? Double.POSITIVE_INFINITY : number(high);
        return Queries.numbers(field, withLow ? least : Math.nextUp(least), withHigh ? most : Math.nextDown(most));
    }

    @Override
    protected Query getPrefixQuery(@Nullable String field, String text) throws ParseException {
        return super.getPrefixQuery(field, cased(field, text));
    }

    @Override
    protected Query getWildcardQuery(@Nullable String field, String text) throws ParseException {
        if (text.equals("*") && kinds.get(field) == Field.Kind.NUMBER) {
            return new FieldExistsQuery(field);
        }
        return super.getWildcardQuery(field, cased(field, text));
    }

    @Override
    protected Query getFuzzyQuery(@Nullable String field, String text, float similarity) throws ParseException {
        return super.getFuzzyQuery(field, cased(field, text), similarity);
    }

    private String cased(@Nullable String field, String text) {
        return kinds.get(field) == Field.Kind.TEXT ? text.toLowerCase(Locale.ROOT) : text;
    }

    private static double number(String text) throws ParseException {
        Double number = Doubles.tryParse(text);
        if (number == null) {
            throw new ParseException("'" + text + "' is not a number");
        }
        return number;
    }
}
