// Lucene's BM25 with a search engine's analyzers. Usage: Engine INDEX_CHAIN QUERY_CHAIN DOCUMENTS
// QUERIES RUN...
//
// A chain is the names of Lucene's factories with their options: "standard lowercase stop,words=F".
// The two files have a text on each line. A run is "plain", "rm3" or a synonyms file. For each run
// and query it prints a line with the numbers of the best documents.

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.synonym.SynonymGraphFilterFactory;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.util.ResourceLoader;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

public class Engine {
  static final int DEPTH = 1000;
  static final int FEEDBACK_DOCUMENTS = 10;
  static final int FEEDBACK_TERMS = 10;

  /** Elasticsearch reads the file through the filters before it, and Solr only cuts it at spaces. */
  public static class ElasticSynonyms extends SynonymGraphFilterFactory {
    static Analyzer before;

    public ElasticSynonyms(Map<String, String> options) {
      super(options);
    }

    @Override
    protected SynonymMap loadSynonyms(
        ResourceLoader loader, String format, boolean dedup,
        Analyzer unused) throws IOException, ParseException {
      return super.loadSynonyms(loader, format, dedup, before);
    }
  }

  /** Without its synonym filter, if `synonyms` is null. */
  static Analyzer analyzer(List<String> chain, String synonyms) throws IOException {
    var builder = CustomAnalyzer.builder(Path.of("")).withTokenizer(chain.get(0));
    for (int i = 1; i < chain.size(); i++) {
      String[] parts = chain.get(i).split(",");
      var options = new HashMap<String, String>();
      for (int j = 1; j < parts.length; j++) {
        options.put(parts[j].split("=")[0], parts[j].split("=")[1]);
      }
      if (options.replace("synonyms", synonyms) != null && synonyms == null) {
        continue;
      }
      if (parts[0].equals("elasticSynonyms")) {
        ElasticSynonyms.before = analyzer(chain.subList(0, i), null);
        builder.addTokenFilter(ElasticSynonyms.class, options);
      } else {
        builder.addTokenFilter(parts[0], options);
      }
    }
    return builder.build();
  }

  /** Adds `weight` in all to the terms of the text, by their counts. */
  static void addTerms(Analyzer analyzer, String text, double weight, Map<String, Double> weights)
      throws IOException {
    var terms = new ArrayList<String>();
    try (var stream = analyzer.tokenStream("text", text)) {
      stream.reset();
      while (stream.incrementToken()) {
        terms.add(stream.getAttribute(CharTermAttribute.class).toString());
      }
      stream.end();
    }
    terms.forEach(term -> weights.merge(term, weight / terms.size(), Double::sum));
  }

  /**
   * RM3 (Abdul-Jaleel et al. 2004): half the weight goes to the commonest terms of the best
   * documents. Those that a tenth of all documents have are passed over.
   */
  static Query withFeedback(IndexSearcher searcher, Analyzer analyzer, List<String> documents,
      String text, Query first) throws IOException {
    var feedback = new TreeMap<String, Double>();
    for (var hit : searcher.search(first, FEEDBACK_DOCUMENTS).scoreDocs) {
      addTerms(analyzer, documents.get(hit.doc), hit.score, feedback);
    }
    var best = new ArrayList<String>();
    for (String term : feedback.keySet()) {
      if (10 * searcher.getIndexReader().docFreq(new Term("text", term)) <= documents.size()) {
        best.add(term);
      }
    }
    best.sort((a, b) -> Double.compare(feedback.get(b), feedback.get(a)));
    var kept = best.subList(0, Math.min(FEEDBACK_TERMS, best.size()));
    double sum = kept.stream().mapToDouble(feedback::get).sum();
    var weights = new TreeMap<String, Double>();
    kept.forEach(term -> weights.put(term, feedback.get(term) / sum));
    addTerms(analyzer, text, 1, weights);
    var query = new BooleanQuery.Builder();
    weights.forEach((term, weight) -> query.add(
        new BoostQuery(new TermQuery(new Term("text", term)), weight.floatValue()), Occur.SHOULD));
    return query.build();
  }

  static IndexSearcher index(Analyzer analyzer, List<String> documents) throws IOException {
    var directory = new ByteBuffersDirectory();
    // A merge could change the documents' numbers.
    var settings = new IndexWriterConfig(analyzer).setMergePolicy(NoMergePolicy.INSTANCE);
    try (var writer = new IndexWriter(directory, settings)) {
      for (String text : documents) {
        var document = new Document();
        document.add(new TextField("text", text, Field.Store.NO));
        writer.addDocument(document);
      }
    }
    return new IndexSearcher(DirectoryReader.open(directory));
  }

  public static void main(String[] arguments) throws IOException {
    Analyzer plain = analyzer(List.of(arguments[0].split(" ")), null);
    List<String> documents = Files.readAllLines(Path.of(arguments[2]));
    IndexSearcher searcher = index(plain, documents);
    for (String run : List.of(arguments).subList(4, arguments.length)) {
      String synonyms = run.equals("plain") || run.equals("rm3") ? null : run;
      var queries = new QueryBuilder(analyzer(List.of(arguments[1].split(" ")), synonyms));
      // Elasticsearch seeks a synonym of several words as a phrase.
      queries.setAutoGenerateMultiTermSynonymsPhraseQuery(arguments[1].contains("elasticSynonyms"));
      for (String text : Files.readAllLines(Path.of(arguments[3]))) {
        Query query = queries.createBooleanQuery("text", text);
        if (query != null && run.equals("rm3")) {
          query = withFeedback(searcher, plain, documents, text, query);
        }
        var hits = new StringJoiner(" ");
        if (query != null) {
          for (var hit : searcher.search(query, DEPTH).scoreDocs) {
            hits.add(Integer.toString(hit.doc));
          }
        }
        System.out.println(hits);
      }
    }
  }
}
