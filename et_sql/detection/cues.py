"""Words that show what kind of sentence a post has. `sentences.py` makes patterns of them.

Each is a pattern itself, in which a `*` stands for any ending and a `_` for a space. A word that is something
else in a major language, as Portuguese "eu" is in English, is left out.
"""

PERSONAL = """
i['’][a-z]+ i_am my me we our you your omg wtf fuck* shit*
je j['’]* moi mes nous notre vous votre tu yo mi mis nuestr* meu minha noss* você io mio nostr*
ich mein* wir unser* ik mijn saya aku я меня мне мой моя мы нас нам наш наши нашу ты вы вас вам ваш*
أنا انا نحن اللهم يارب
"""
JUDGING = """
should* must ought needs?_to deserves? ridiculous* disgrace* shame* stupid* idiot* awful disgusting
lie[ds] liars? great_(?:news|job|work|to) amazing incredibl[ey] absolutely obviously totally really so_sad
honte* ment bravo vergüenza позор*
"""
GREETING = """
happy congrat* wish* pray* thank* proud honou?red saddened rip
félicitations merci joyeu* feliz felicidades gracias parabéns grazie danke спасибо поздравляем
"""
APPEALING = """
please pls plz petition retweet rt_if tune_in click sign_up join_(?:me|us) subscribe this_link
svp rt_si pétition por_favor bitte пожалуйста подпис[аы]т[ьв]с* подпиш* читайте
"""
DOUBTING = (
    "rumou?r* apparently maybe imagine unconfirmed hope hoping wonder if rumeur* peut-être quizás? якобы"
)
LAUGHING = "lol lmf?ao+ rofl a?(?:ha){2,}* (?:ja){2,} k{4,} mdr+ ptdr+ smh а?(?:ха){2,}* ه{3,}"
SHOWING = "videos? photos? pictures watch vidéos? fotos? imágenes видео фото кадры"
DEMANDING = "sack fire resign out impeach boycott ban save free end fail* confirm pass protect"
DENYING = "no not never without [a-z]+n['’]t ne pas sans sin não sem non nicht kein* не нет без لا لم لن عدم"
ATTRIBUTING = """
says said announce[sd] confirm(?:s|ed) reports warns insists? admits tells according_to
selon annonce confirme según anunci[aó] confirm[aó] diz laut sagt заявил* сообщ[аи]* объявил*
"""
OBSERVING = """
happy birthday anniversa* years_ago on_this_day feliz aniversari* joyeu* jahrestag selamat
годовщин* с_дн[её]м ذكرى
"""

# The first word of a sentence that tells readers what to do, and of one that leans on the sentence before it.
URGING = """
stay vote watch read listen join check let don do make be keep get take call help remember learn see
stop give tell look follow share sign use wash go come find
"""
LEANING = """
and but so also because meanwhile this that these it he she they his her their here why what how yes
et mais il elle ils pero y und aber а и но он она они это также
"""

# What stands before a headline and is no part of it.
FLAGGING = """
breaking breaking_news news update just_in watch video live new now icymi exclusive confirmed alert report
urgente? alerte flash direct vidéo última_hora eil срочно молния видео عاجل فيديو
"""

# Words that need another after them, and those without which the next one has the wrong sense or form.
JOINING = """
a about after against an and at by during for from happy in into is its my near of on our over the their
this to visit* with your au aux avec dans de des du en et la le les pour sur al con del el los por para y
da do em di il nel am bei der die im mit und von в для и из на о по с في من على
"""
GOVERNING = "first second third former в во для до за из к на над о об от по под при против с у"
