import { ofTurn } from '../../core/turns/outcomes.js';
import { offer } from './views.js';

export const offerOutcomes = { OfferMade: ofTurn.extend({ offer }) };
