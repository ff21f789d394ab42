// Searches with a synonyms file as Solr does. Usage: Search SYNONYMS DOCUMENTS QUERY...
// DOCUMENTS has one on each line. For each query it prints a line with the numbers of its hits.

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeSet;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

class Search {
  /** Splits at spaces alone, so that escaped characters stay. `synonyms` may be null. */
  static Analyzer analyzer(SynonymMap synonyms) {
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        var words = new WhitespaceTokenizer();
        var lower = new LowerCaseFilter(words);
        return new TokenStreamComponents(
            words, synonyms == null ? lower : new SynonymGraphFilter(lower, synonyms, true));
      }
    };
  }

  static SynonymMap load(String file, Analyzer analyzer) throws Exception {
    var parser = new SolrSynonymParser(true, true, analyzer);
    parser.parse(Files.newBufferedReader(Path.of(file)));
    return parser.build();
  }

  public static void main(String[] arguments) throws Exception {
    // The usual analyzer drops punctuation, and refuses a file with an entry of nothing else.
    load(arguments[0], new StandardAnalyzer());
    var index = new ByteBuffersDirectory();
    try (var writer = new IndexWriter(index, new IndexWriterConfig(analyzer(null)))) {
      for (String line : Files.readAllLines(Path.of(arguments[1]))) {
        var document = new Document();
        document.add(new TextField("text", line, Field.Store.NO));
        writer.addDocument(document);
      }
    }
    var searcher = new IndexSearcher(DirectoryReader.open(index));
    var queries = new QueryBuilder(analyzer(load(arguments[0], analyzer(null))));
    for (int i = 2; i < arguments.length; i++) {
      var hits = new TreeSet<Integer>();
      var query = queries.createPhraseQuery("text", arguments[i]);
      for (var hit : searcher.search(query, 99).scoreDocs) {
        hits.add(hit.doc);
      }
      System.out.println(hits);
    }
  }
}
