"""First names, which tell "Ludwig Beethoven" from "Mozart Beethoven"."""

from quizlog.questions.lenient.vocabulary import word_set

# Each name with its short forms.
_FAMILIAR = """
    abraham abe, albert al bert, alexander alex, alfred alf alfie, andrew andy, anthony tony,
    arnold arnie, arthur art, benjamin ben benny, bernard bernie, catherine cathy kate,
    charles charlie chuck, christopher chris, daniel dan danny, david dave, deborah debbie,
    donald don, douglas doug, edward ed eddie ted teddy, elizabeth liz beth betty, eugene gene,
    francis frank, frederick fred freddie, geoffrey geoff, gerald gerry jerry, gregory greg,
    harold harry, henry harry hank, james jim jimmy jimi jamie, jeffrey jeff, jennifer jenny,
    john johnny jack, jonathan jon, joseph joe joey, joshua josh, katherine kate katie kathy,
    kenneth ken kenny, lawrence larry, leonard len lenny, margaret maggie meg, matthew matt,
    michael mike mick mickey, nicholas nick, oliver ollie, patricia pat, patrick pat paddy,
    peter pete, philip phil, raymond ray, richard rick dick richie, robert bob bobby rob robbie,
    ronald ron ronnie, samuel sam sammy, stanley stan, stephen steve, steven steve stevie,
    susan sue, theodore teddy ted theo, thomas tom tommy, timothy tim, vincent vince, walter walt,
    william will bill billy willie, wilhelm willi willy, friedrich fritz, johannes hans johann,
    josef sepp, maximilian max, giuseppe beppe
"""
_GROUPS = [group.split() for group in _FAMILIAR.split(",")]
SHORT_FORMS = frozenset((group[0], short) for group in _GROUPS for short in group[1:])

# People go by these alone. Before any surname but those listed, they are a guess of their own.
_FAMOUS = """
    napoleon bonaparte, galileo galilei, dante alighieri, michelangelo buonarroti, rembrandt rijn,
    raffaello sanzio, leonardo vinci davinci dicaprio, elvis presley costello, oprah winfrey,
    beyonce knowles, mao zedong, saddam hussein, judas iscariot, ringo starr
"""
FAMOUS_ALONE = {name: surnames for name, *surnames in map(str.split, _FAMOUS.split(","))}
# They have no first name to add.
ONE_NAME_ONLY = word_set("""
    homer virgil ovid horace plato socrates aristotle pythagoras archimedes euclid confucius buddha
    nero caligula augustus cleopatra hannibal attila spartacus charlemagne hamlet macbeth othello
    dracula tarzan zorro batman superman madonna cher sting bono adele eminem shakira rihanna pele
    zeus apollo hercules achilles odysseus thor odin voltaire moliere titian raphael donatello
""")
# Before another word, one of these may as well be a second guess.
ALSO_PLACES = word_set("victoria florence sofia charlotte virginia georgia sydney sidney salvador")

GIVEN_NAMES = ALSO_PLACES.union(FAMOUS_ALONE, *_GROUPS) | word_set("""
    aaron abel ada adam adolf adrian adriano agatha akira alain alan alberto albrecht aldo aldous
    alec alessandro alexandra alexandre alexei alice alicia alison allan amadeus amanda ambrose
    amedeo amelia amerigo amy anders andre andrea andreas angela angelina angelo ann anna anne annie
    antoine anton antonin antonio archibald astrid audrey august auguste barack barbara barry basil
    beatrix benito bernd bernhard bertolt bertrand bette billie bjorn blaise bonnie boris brad bram
    brenda brian brigitte britney bruce bruno bryan buddy buzz cain calvin camille camillo carl
    carlo carlos carol caroline carrie carsten cary caterina cecil celine cesare christa christiaan
    christian christina christine christoph claire clara clare clark claude claudia claudio cliff
    clint clive coco colin craig cristiano cristoforo cynthia dale damon dario darren dean dennis
    denzel derek desmond diana diane diego dieter dietrich dirk dmitri dolly domenico doris dorothy
    duncan dustin dwight edgar edith edmund edouard eduardo edvard edwin eleanor elena ella ellen
    elsa elton emil emile emily emma emmanuel emmy enid ennio enrico enzo eric erich ernest ernst
    erwin ethan ettore eugenio eva eve evelyn ezra fabio fabrizio fausto federico felix ferdinand
    fernando fidel filippo fiona frances francesca francesco francisco franco francois franklin
    franz frederic frida fyodor gabriel gabriela gabriele gaetano gareth gary georg george georges
    gerd gerhard giacomo gianni gilbert gino gioachino giorgio giosue giovanni giulia giulio glen
    glenn gordon gottfried gottlieb grace graham grazia gregor grover guenter guglielmo guido gunter
    gunther gustav gustave guy gwen hannah harriet harrison harvey heather hedy heidi heinrich heinz
    helen helene helmut henri henrik herbert herman hermann hernan hilary hillary horace horatio
    horst howard hugh hugo humphrey ian igor immanuel indira inge ingmar ingrid irene irving isaac
    italo ivan jackie jacob jacqueline jacques jakob jan jane janet janis jason javier jay jean
    jeremy jerome jesse jessica jesus jill joachim joan joanna joanne jodie joel johan jonah jorge
    jose juan judith judy juergen jules julia julian julie juliet julius jurgen justin karen karl
    katharina katharine keith kevin kim kirk klaus konrad kurt kylie lance lars laura lauren
    laurence lech leo leon leslie lev lewis liam linda lionel lisa lise lorenzo lothar lotte louis
    louisa louise luca luciano lucio lucy ludovico ludwig luigi luis lukas luke lyndon malcolm
    manfred manuel marc marcel marcello marco marcus maria marie marilyn mario marion mark marlene
    marlon martha martin marvin mary massimo matteo matthias maurice maya mel melissa meryl michel
    michele michelle miguel mikhail miles mohammed monica morgan moses muhammad nadia nancy natalie
    nathan nathaniel neil nelson neville niccolo nicola nicolas nicole niels nigel nikita nikola
    nikolai nikolaus noah noel norman novak olaf olivia orson oscar otto owen pablo pamela paolo
    paul paula pedro percy phillip pier piero pierre piet pietro pyotr rachel rafael rainer ralph
    randy rebecca reginald reinhold rene riccardo rita roald roberto robin rod roger romeo romy rosa
    rosalind ross roy rudolf rudyard rupert russell ruth ryan sally sandra sandro sara sarah saul
    scott sean sebastian selma serena sergei sergio seth sharon shirley sigmund silvio simon solomon
    sophia sophie stefan stefano steffi stephanie stuart sven sylvester sylvia terence terry theodor
    tina tommaso toni trevor udo ugo ulrich ulysses umberto ursula usain uwe valentino vanessa vasco
    venus victor vincenzo vittorio vivien vladimir warren wayne wendy werner wernher whitney winston
    wolfgang woodrow woody yuri yves
""")
