/** ISO 639-1, with three retired codes that sites still use: in, iw and sh. */
const LANGUAGES =
  'aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ' +
  'ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik ' +
  'in io is it iu iw ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi ' +
  'mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa ' +
  'sc sd se sg sh si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur ' +
  'uz ve vi vo wa wo xh yi yo za zh zu';

/** ISO 3166-1, with Kosovo. */
const REGIONS =
  'ad ae af ag ai al am ao aq ar as at au aw ax az ba bb bd be bf bg bh bi bj bl bm bn bo bq br bs bt bv bw ' +
  'by bz ca cc cd cf cg ch ci ck cl cm cn co cr cu cv cw cx cy cz de dj dk dm do dz ec ee eg eh er es et fi ' +
  'fj fk fm fo fr ga gb gd ge gf gg gh gi gl gm gn gp gq gr gs gt gu gw gy hk hm hn hr ht hu id ie il im in ' +
  'io iq ir is it je jm jo jp ke kg kh ki km kn kp kr kw ky kz la lb lc li lk lr ls lt lu lv ly ma mc md me ' +
  'mf mg mh mk ml mm mn mo mp mq mr ms mt mu mv mw mx my mz na nc ne nf ng ni nl no np nr nu nz om pa pe pf ' +
  'pg ph pk pl pm pn pr ps pt pw py qa re ro rs ru rw sa sb sc sd se sg sh si sj sk sl sm sn so sr ss st sv ' +
  'sx sy sz tc td tf tg th tj tk tl tm tn to tr tt tv tw tz ua ug um us uy uz va vc ve vg vi vn vu wf ws xk ' +
  'ye yt za zm zw';

const CODE = /^(?<language>[a-z]{2})(-[a-z]{4})?(-(?<region>[a-z]{2}))?$/;

/** Why Google does not accept a hreflang value, in words that follow it. Undefined where it does. */
export function whyInvalidHreflang(value: string): string | undefined {
  const code = value.trim().toLowerCase();
  if (code === 'x-default') return undefined;
  if (code.includes('_')) return 'has an underscore in place of a hyphen';
  const { language, region } = CODE.exec(code)?.groups ?? {};
  if (!language) return 'is not a two-letter language, with a two-letter country or none';
  if (!LANGUAGES.includes(language))
    return REGIONS.includes(language) ? 'starts with a country, not a language' : 'starts with no known language';
  if (region === 'uk') return 'has uk for the United Kingdom, whose code is gb';
  return region && !REGIONS.includes(region) ? 'ends in no known country' : undefined;
}
