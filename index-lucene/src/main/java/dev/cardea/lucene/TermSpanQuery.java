package dev.cardea.lucene;

import java.io.IOException;
import java.util.Objects;
import org.apache.lucene.index.FilteredTermsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.AttributeSource;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The documents with a term between two bounds, both included. Lucene's own range and prefix queries first compile an
 * automaton, which takes longer than a small search and fails on a long bound.
 */
final class TermSpanQuery extends MultiTermQuery {
    private final BytesRef least;
    private final @Nullable BytesRef most;

    TermSpanQuery(String field, BytesRef least, @Nullable BytesRef most) {
        super(field, CONSTANT_SCORE_BLENDED_REWRITE);
        this.least = least;
        this.most = most;
    }

    static TermSpanQuery startingWith(String field, String prefix) {
        return new TermSpanQuery(field, new BytesRef(prefix), endOf(prefix));
    }

    /** A bound just above every term that starts with the prefix: no byte of UTF-8 is 0xFF. */
    static BytesRef endOf(String prefix) {
        BytesRefBuilder end = new BytesRefBuilder();
        end.copyChars(prefix);
        end.append((byte) 0xFF);
        return end.get();
    }

    @Override
    protected TermsEnum getTermsEnum(Terms terms, AttributeSource attributes) throws IOException {
        return new FilteredTermsEnum(terms.iterator()) {
            {
                setInitialSeekTerm(least);
            }

            @Override
            protected AcceptStatus accept(BytesRef term) {
                return most == null || term.compareTo(most) <= 0 ? AcceptStatus.YES : AcceptStatus.END;
            }
        };
    }

    @Override
    public void visit(QueryVisitor visitor) {
        if (visitor.acceptField(field)) {
            visitor.visitLeaf(this);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TermSpanQuery span
                && field.equals(span.field)
                && least.equals(span.least)
                && Objects.equals(most, span.most);
    }

    @Override
    public int hashCode() {
        return Objects.hash(field, least, most);
    }

    @Override
    public String toString(String defaultField) {
        return field + ":[" + least + " TO " + most + "]";
    }
}
