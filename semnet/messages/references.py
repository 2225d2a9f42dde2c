"""The works that a methods paragraph may cite: how each is cited in the text, and in full."""

from semnet.messages import say

# fmt: off
REFERENCES = {
    "benjamini": ("Benjamini & Hochberg, 1995",
        "Benjamini, Y., & Hochberg, Y. (1995). Controlling the false discovery rate: A practical "
        "and powerful approach to multiple testing. Journal of the Royal Statistical Society: "
        "Series B, 57(1), 289–300."),
    "bird": ("Bird et al., 2009",
        "Bird, S., Klein, E., & Loper, E. (2009). Natural language processing with Python. "
        "O'Reilly Media."),
    "blondel": ("Blondel et al., 2008",
        "Blondel, V. D., Guillaume, J.-L., Lambiotte, R., & Lefebvre, E. (2008). Fast unfolding "
        "of communities in large networks. Journal of Statistical Mechanics: Theory and "
        "Experiment, 2008(10), P10008."),
    "borgatti": ("Borgatti & Everett, 2000",
        "Borgatti, S. P., & Everett, M. G. (2000). Models of core/periphery structures. Social "
        "Networks, 21(4), 375–395."),
    "bouma": ("Bouma, 2009",
        "Bouma, G. (2009). Normalized (pointwise) mutual information in collocation extraction. "
        "Proceedings of the Biennial GSCL Conference, 31–40."),
    "brin": ("Brin & Page, 1998",
        "Brin, S., & Page, L. (1998). The anatomy of a large-scale hypertextual Web search "
        "engine. Computer Networks and ISDN Systems, 30(1–7), 107–117."),
    "burt": ("Burt, 1992",
        "Burt, R. S. (1992). Structural holes: The social structure of competition. Harvard "
        "University Press."),
    "callon": ("Callon et al., 1991",
        "Callon, M., Courtial, J.-P., & Laville, F. (1991). Co-word analysis as a tool for "
        "describing the network of interactions between basic and technological research: The "
        "case of polymer chemistry. Scientometrics, 22(1), 155–205."),
    "church": ("Church & Hanks, 1990",
        "Church, K. W., & Hanks, P. (1990). Word association norms, mutual information, and "
        "lexicography. Computational Linguistics, 16(1), 22–29."),
    "dice": ("Dice, 1945",
        "Dice, L. R. (1945). Measures of the amount of ecologic association between species. "
        "Ecology, 26(3), 297–302."),
    "donohue": ("Donohue, 1973",
        "Donohue, J. C. (1973). Understanding scientific literatures: A bibliometric approach. "
        "MIT Press."),
    "dunning": ("Dunning, 1993",
        "Dunning, T. (1993). Accurate methods for the statistics of surprise and coincidence. "
        "Computational Linguistics, 19(1), 61–74."),
    "fruchterman": ("Fruchterman & Reingold, 1991",
        "Fruchterman, T. M. J., & Reingold, E. M. (1991). Graph drawing by force-directed "
        "placement. Software: Practice and Experience, 21(11), 1129–1164."),
    "hennig": ("Hennig, 2007",
        "Hennig, C. (2007). Cluster-wise assessment of cluster stability. Computational "
        "Statistics & Data Analysis, 52(1), 258–271."),
    "jacomy": ("Jacomy et al., 2014",
        "Jacomy, M., Venturini, T., Heymann, S., & Bastian, M. (2014). ForceAtlas2, a continuous "
        "graph layout algorithm for handy network visualization designed for the Gephi "
        "software. PLoS ONE, 9(6), e98679."),
    "kamada": ("Kamada & Kawai, 1989",
        "Kamada, T., & Kawai, S. (1989). An algorithm for drawing general undirected graphs. "
        "Information Processing Letters, 31(1), 7–15."),
    "kessler": ("Kessler, 1963",
        "Kessler, M. M. (1963). Bibliographic coupling between scientific papers. American "
        "Documentation, 14(1), 10–25."),
    "kleinberg": ("Kleinberg, 2003",
        "Kleinberg, J. (2003). Bursty and hierarchical structure in streams. Data Mining and "
        "Knowledge Discovery, 7(4), 373–397."),
    "krackhardt": ("Krackhardt, 1987",
        "Krackhardt, D. (1987). QAP partialling as a test of spuriousness. Social Networks, "
        "9(2), 171–186."),
    "kruskal": ("Kruskal, 1964",
        "Kruskal, J. B. (1964). Multidimensional scaling by optimizing goodness of fit to a "
        "nonmetric hypothesis. Psychometrika, 29(1), 1–27."),
    "manning": ("Manning & Schütze, 1999",
        "Manning, C. D., & Schütze, H. (1999). Foundations of statistical natural language "
        "processing. MIT Press."),
    "newman": ("Newman, 2001",
        "Newman, M. E. J. (2001). The structure of scientific collaboration networks. Proceedings "
        "of the National Academy of Sciences, 98(2), 404–409."),
    "nivre": ("Nivre et al., 2020",
        "Nivre, J., de Marneffe, M.-C., Ginter, F., Hajič, J., Manning, C. D., Pyysalo, S., "
        "Schuster, S., Tyers, F., & Zeman, D. (2020). Universal Dependencies v2: An evergrowing "
        "multilingual treebank collection. Proceedings of the Twelfth Language Resources and "
        "Evaluation Conference, 4034–4043."),
    "miller": ("Miller, 2024",
        "Miller, D. L. (2024). WordLlama: Recycled token embeddings from large language models "
        "[Computer software]."),
    "perianes": ("Perianes-Rodriguez et al., 2016",
        "Perianes-Rodriguez, A., Waltman, L., & van Eck, N. J. (2016). Constructing bibliometric "
        "networks: A comparison between full and fractional counting. Journal of Informetrics, "
        "10(4), 1178–1195."),
    "pons": ("Pons & Latapy, 2006",
        "Pons, P., & Latapy, M. (2006). Computing communities in large networks using random "
        "walks. Journal of Graph Algorithms and Applications, 10(2), 191–218."),
    "porter": ("Porter, 2001",
        "Porter, M. F. (2001). Snowball: A language for stemming algorithms."),
    "price": ("Price, 1963",
        "Price, D. J. de S. (1963). Little science, big science. Columbia University Press."),
    "reimers": ("Reimers & Gurevych, 2019",
        "Reimers, N., & Gurevych, I. (2019). Sentence-BERT: Sentence embeddings using Siamese "
        "BERT-networks. Proceedings of EMNLP-IJCNLP 2019, 3982–3992."),
    "rosvall": ("Rosvall & Bergstrom, 2008",
        "Rosvall, M., & Bergstrom, C. T. (2008). Maps of random walks on complex networks reveal "
        "community structure. Proceedings of the National Academy of Sciences, 105(4), "
        "1118–1123."),
    "small": ("Small, 1973",
        "Small, H. (1973). Co-citation in the scientific literature: A new measure of the "
        "relationship between two documents. Journal of the American Society for Information "
        "Science, 24(4), 265–269."),
    "traag": ("Traag et al., 2019",
        "Traag, V. A., Waltman, L., & van Eck, N. J. (2019). From Louvain to Leiden: "
        "Guaranteeing well-connected communities. Scientific Reports, 9, 5233."),
    "waltman": ("Waltman et al., 2010",
        "Waltman, L., van Eck, N. J., & Noyons, E. C. M. (2010). A unified approach to mapping "
        "and clustering of bibliometric networks. Journal of Informetrics, 4(4), 629–635."),
    "white": ("White & Griffith, 1981",
        "White, H. D., & Griffith, B. C. (1981). Author cocitation: A literature measure of "
        "intellectual structure. Journal of the American Society for Information Science, 32(3), "
        "163–171."),
    "van eck": ("van Eck & Waltman, 2009",
        "van Eck, N. J., & Waltman, L. (2009). How to normalize cooccurrence data? An analysis "
        "of some well-known similarity measures. Journal of the American Society for "
        "Information Science and Technology, 60(8), 1635–1651."),
}
# fmt: on


class Citations:
    """Cites works by key, and remembers which."""

    def __init__(self) -> None:
        self._keys: set[str] = set()

    def __call__(self, method: str, key: str) -> str:
        """The method's name, followed by its source."""
        self._keys.add(key)
        authors, year = REFERENCES[key][0].split(", ")
        authors = authors.replace(" et al.", say(" et al.")).replace(" & ", say(" & "))
        return say("{method} ({authors}, {year})", method=method, authors=authors, year=year)

    def references(self) -> list[str]:
        return sorted((REFERENCES[key][1] for key in self._keys), key=str.casefold)
