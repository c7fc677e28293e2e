"""The words that leniency knows, in English, German and Italian: lower case, without accents."""


def word_set(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


def by_first(groups: str) -> dict[str, str]:
    """Map each word of some comma-separated groups to the first of its group."""
    return {word: group.split()[0] for group in groups.split(",") for word in group.split()}


OF = word_set("of von des di del dello della dei degli delle dell")
AND = word_set("and & und ed")
# No single letters, which may be what tells vitamin A from vitamin E.
LINKS = OF | AND | word_set("the der das dem il gli")
FUNCTION_WORDS = LINKS | word_set("""
    a an in on at to for from by with as or is are was were be been has have had do does did can
    could will would that which what who whose where when it its his her their than
    die den ein eine einen einem einer im am auf aus bei mit nach zu zum zur oder ist sind war
    waren hat hatte haben wird wurde werden
    lo la i le l un uno una e o da dal dalla nel nella su sul con per si ha hanno era fu sono che
""")

# With or without one of these it is another thing: West Virginia, New York, great-aunt.
DISTINCTIVE = word_set("""
    north south east west northern southern eastern western central middle upper lower new old
    great greater little lesser united holy non not no never anti ex vice half grand minor major
    or nor but except without before after over under more less than first last bc
    nord sud ost neu alt gross klein ober unter nicht kein keine oder ohne vor vereinigte
    vereinigten est ovest nuova nuovo grande unito uniti oppure senza prima dopo
""")

# Words that say what sort of thing a name names. Those of one group mean the same.
CLASS_WORDS = by_first("""
    mount mt mountain mountains peak berg gebirge monte monti montagna,
    river rivers fluss fiume, lake lakes loch see lago, sea meer mar mare, ocean ozean oceano,
    island islands isle isles insel inseln isola isole, desert wuste wueste deserto,
    strait straits stretto, canal kanal canale, gulf golf golfo, bay bucht baia,
    falls waterfall cascate, peninsula halbinsel penisola, volcano vulkan vulcano,
    city town capital stadt hauptstadt citta capitale, state bundesstaat bundesland stato,
    county grafschaft contea, province provinz provincia, region area regione,
    republic republik repubblica, kingdom konigreich koenigreich regno, empire reich impero,
    dynasty dynastie dinastia, planet pianeta, language sprache lingua, tree trees baum albero,
    disease syndrome krankheit syndrom morbo sindrome, gland druse ghiandola, tissue gewebe tessuto,
    bone knochen osso, muscle muskel muscolo, cheese kase formaggio, party partei partito,
    company corporation corp inc ltd gmbh firma, fc club verein,
    university universitat universita, cathedral kathedrale cattedrale, airport flughafen aeroporto,
    colour color farbe colore, number zahl numero, letter buchstabe lettera, year jahr jahre anno
""")
# These go without saying. The others may be left out only if the question has them.
EVIDENT_BEFORE = word_set("mount river lake planet fc county volcano ocean sea desert")
EVIDENT_AFTER = word_set("""
    mount river ocean sea desert island strait peninsula volcano province region county state
    republic empire dynasty language tree disease gland tissue bone muscle cheese party company fc
""")
EVIDENT_WITH_OF = word_set("republic kingdom city state province region island lake desert")
# Before a name these make another one, as in mountain lion and sea horse.
NEVER_EVIDENT_BEFORE = word_set("mountain sea ocean desert club")

TITLES = by_first("""
    sir, dame, lord, lady, mr mister herr signor, mrs frau signora, miss, ms, madame,
    dr doctor doktor dottor dottore, professor prof professore, saint st sankt san santa santo sant,
    king konig koenig re, queen konigin koenigin regina, prince prinz principe,
    princess prinzessin principessa, emperor kaiser imperatore, empress kaiserin imperatrice,
    tsar czar zar, pharaoh pharao faraone, pope papst papa, cardinal kardinal cardinale,
    president prasident praesident presidente, chancellor kanzler bundeskanzler, senator, governor,
    general generale, admiral ammiraglio, captain capt kapitan capitano, colonel, lieutenant,
    sergeant, inspector kommissar commissario, judge justice, reverend rev, count conte, baron,
    duke herzog duca, maestro, mahatma
""")
# These belong before a first name, or else are a name themselves, as Prince and Queen are.
ROYAL_TITLES = word_set("king queen prince princess emperor empress tsar pharaoh pope saint")
PERSON_NOUNS = frozenset(TITLES) | word_set("""
    person man woman boy girl actor actress singer author writer poet novelist playwright painter
    artist sculptor composer musician guitarist bassist drummer pianist rapper conductor director
    producer scientist physicist chemist biologist botanist naturalist astronomer mathematician
    physician psychologist economist philosopher inventor engineer architect designer explorer
    navigator astronaut cosmonaut politician statesman minister premier leader dictator ruler
    monarch founder player footballer golfer boxer driver cyclist athlete swimmer coach manager
    gymnast skater runner sprinter racer champion winner trumpeter saxophonist violinist vocalist
    songwriter frontman filmmaker photographer dancer model warrior conqueror commander soldier
    outlaw pirate assassin activist reformer scholar doctor nurse businessman celebrity people
    comedian presenter host chef detective character hero villain spy wife husband son
    daughter father mother brother sister journalist entrepreneur pilot officer
    mann schauspieler sanger autor schriftsteller
    dichter maler kunstler bildhauer komponist musiker regisseur forscher
    physiker chemiker astronom mathematiker philosoph erfinder architekt entdecker
    seefahrer politiker spieler sportler trainer grunder arzt detektiv herrscher feldherr turner
    laufer fahrer held figur
    uomo donna attore attrice cantante autore autrice scrittore scrittrice poeta pittore artista
    scultore compositore musicista regista scienziato scienziata fisico chimico astronomo
    matematico filosofo inventore architetto esploratore navigatore politico calciatore giocatore
    pilota fondatore personaggio atleta campione ciclista tennista cantautore allenatore
""")
# A title is what it is: "Annie Hall" is not "Hall", nor "War and Peace" "Peace and War".
WORK_NOUNS = word_set("""
    film movie book novel play song single hit album opera musical poem series show sitcom title
    painting game band buch roman lied oper serie sendung titel gemalde libro romanzo canzone
    titolo dipinto
""")
TOWN_NOUNS = word_set("city town capital village stadt hauptstadt citta capitale capoluogo")
THING_NOUNS = (
    frozenset(CLASS_WORDS)
    | WORK_NOUNS
    | TOWN_NOUNS
    | word_set("""
        country nation continent place team group ship car animal bird fish dog breed plant fruit
        flower food drink dish sport element metal acid organ instrument word term phrase century
        building newspaper brand war battle class order family genus unit
        land staat kontinent mannschaft tier vogel pflanze wort jahrhundert einheit
        paese nazione continente squadra gruppo animale pianta parola secolo
    """)
)
# What ends in one of these is nobody's name, unless it begins with a first name.
NO_SURNAMES = (
    PERSON_NOUNS
    | THING_NOUNS
    | DISTINCTIVE
    | word_set("""
    states nations union army navy forces people men women boys girls brothers sisters twins
    church council congress court government parliament assembly committee house society
    association department service bank motors airlines records pictures studios orchestra
    staaten bruder gebruder fratelli
""")
)
