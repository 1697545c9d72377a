package dev.cardea.lucene;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Splits text that core has already tokenised. */
final class Words extends Analyzer {
    private static final Splitter SPACES = Splitter.on(' ').omitEmptyStrings();

    @Override
    protected TokenStreamComponents createComponents(String field) {
        return new TokenStreamComponents(new SpaceTokenizer());
    }

    /** Keeps a phrase from running from one value into the next. */
    @Override
    public int getPositionIncrementGap(String field) {
        return 100;
    }

    private static final class SpaceTokenizer extends Tokenizer {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final StringBuilder text = new StringBuilder();
        private final char[] buffer = new char[1024];
        private Iterator<String> words = Collections.emptyIterator();

        @Override
        public void reset() throws IOException {
            super.reset();
            text.setLength(0);
            for (int read = input.read(buffer); read >= 0; read = input.read(buffer)) {
                text.append(buffer, 0, read);
            }
            words = SPACES.split(text).iterator();
        }

        @Override
        public boolean incrementToken() {
            clearAttributes();
            if (!words.hasNext()) {
                return false;
            }
            term.append(words.next());
            return true;
        }
    }
}
