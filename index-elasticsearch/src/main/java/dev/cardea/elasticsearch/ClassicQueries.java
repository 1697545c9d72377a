package dev.cardea.elasticsearch;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Throwables;
import dev.cardea.search.Field;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.MultiFieldQueryParser;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.RegexpQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.search.WildcardQuery;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.elasticsearch.common.unit.Fuzziness;
import org.elasticsearch.index.query.BoolQueryBuilder;
import org.elasticsearch.index.query.MatchNoneQueryBuilder;
import org.elasticsearch.index.query.QueryBuilder;
import org.elasticsearch.index.query.QueryBuilders;

/**
 * Turns Lucene's classic syntax into a query. The server's {@code query_string} would split words otherwise than the
 * index does, because an analyser that splits at spaces and lower-cases needs a module that a server may lack.
 */
final class ClassicQueries {
    /** Elasticsearch 7 takes no more. */
    private static final int MAX_DEPTH = 20;

    private final List<String> textFields;

    ClassicQueries(List<Field> fields) {
        textFields = fields.stream()
                .filter(field -> field.kind() == Field.Kind.TEXT)
                .map(Field::name)
                .toList();
    }

    /** A word that names no field is looked for in every text field. */
    QueryBuilder parse(String query) {
        try (Analyzer analyzer = new Words()) {
            QueryParser parser = new MultiFieldQueryParser(textFields.toArray(String[]::new), analyzer);
            parser.setAllowLeadingWildcard(true);
            parser.setSplitOnWhitespace(true);
            return translate(parser.parse(query), 0);
        } catch (ParseException e) {
            // The parser's own message repeats the whole query, and then lists every token that it could take.
            String reason = String.valueOf(Throwables.getRootCause(e).getMessage())
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new IllegalArgumentException("Cannot parse the search query: " + reason, e);
        } catch (TooComplexToDeterminizeException | StackOverflowError e) {
            throw new IllegalArgumentException("The search query is too complex", e);
        }
    }

    private static QueryBuilder translate(Query query, int depth) {
        checkArgument(depth <= MAX_DEPTH, "The search query nests more than %s levels deep", MAX_DEPTH);
        if (query instanceof BoostQuery boosted) {
            return QueryBuilders.boolQuery()
                    .must(translate(boosted.getQuery(), depth + 1))
                    .boost(boosted.getBoost());
        }
        if (!(query instanceof BooleanQuery clauses)) {
            return leaf(query);
        }
        if (clauses.clauses().stream().allMatch(BooleanClause::isProhibited)) {
            // In Lucene, exclusions alone match nothing; in a bool they match all the rest.
            return new MatchNoneQueryBuilder();
        }
        BoolQueryBuilder bool = QueryBuilders.boolQuery();
        for (BooleanClause clause : clauses) {
            List<QueryBuilder> group =
                    clause.isProhibited() ? bool.mustNot() : clause.isRequired() ? bool.must() : bool.should();
            group.add(translate(clause.getQuery(), depth + 1));
        }
        return bool;
    }

    private static QueryBuilder leaf(Query query) {
        if (query instanceof TermQuery word) {
            return QueryBuilders.termQuery(
                    word.getTerm().field(), word.getTerm().text());
        } else if (query instanceof PhraseQuery phrase) {
            String words = Arrays.stream(phrase.getTerms()).map(Term::text).collect(Collectors.joining(" "));
            return QueryBuilders.matchPhraseQuery(phrase.getField(), words).slop(phrase.getSlop());
        } else if (query instanceof PrefixQuery prefix) {
            return QueryBuilders.prefixQuery(
                    prefix.getField(), prefix.getPrefix().text());
        } else if (query instanceof WildcardQuery wildcard) {
            String pattern = wildcard.getTerm().text();
            return pattern.equals("*")
                    ? QueryBuilders.existsQuery(wildcard.getField())
                    : QueryBuilders.wildcardQuery(wildcard.getField(), pattern);
        } else if (query instanceof RegexpQuery regexp) {
            return QueryBuilders.regexpQuery(
                    regexp.getField(), regexp.getRegexp().text());
        } else if (query instanceof FuzzyQuery fuzzy) {
            return QueryBuilders.fuzzyQuery(fuzzy.getField(), fuzzy.getTerm().text())
                    .fuzziness(Fuzziness.fromEdits(fuzzy.getMaxEdits()));
        } else if (query instanceof TermRangeQuery range) {
            return PortableQueries.range(range.getField())
                    .from(range.getLowerTerm(), range.includesLower())
                    .to(range.getUpperTerm(), range.includesUpper());
        } else if (query instanceof MatchAllDocsQuery) {
            return QueryBuilders.matchAllQuery();
        }
        checkArgument(query instanceof MatchNoDocsQuery, "Elasticsearch cannot be asked for %s", query);
        return new MatchNoneQueryBuilder();
    }

    /** Splits and lower-cases the words for text fields, and leaves all others whole. */
    private final class Words extends Analyzer {
        Words() {
            super(PER_FIELD_REUSE_STRATEGY);
        }

        @Override
        protected TokenStreamComponents createComponents(String field) {
            Tokenizer source = textFields.contains(field) ? new WhitespaceTokenizer() : new KeywordTokenizer();
            return new TokenStreamComponents(source, normalize(field, source));
        }

        @Override
        protected TokenStream normalize(String field, TokenStream words) {
            return textFields.contains(field) ? new LowerCaseFilter(words) : words;
        }
    }
}
